<script lang="ts">
  import type { AriaAttributes } from "svelte/elements";
  import type { Slider } from "../generated/sim_wasm";
  import { useApp } from "../state/app";
  import Range from "../widgets/Range.svelte";

  interface Props extends AriaAttributes {
    path: string;
    value: number;
    unit: string;
    slider: Slider;
  }

  let { path, value, unit, slider, ...aria }: Props = $props();
  const { session } = useApp();

  // The range widens to hold a larger value. It stays wide, or the thumb would jump from the pointer.
  let range = { given: 0, max: 0 };
  const max = $derived.by(() => {
    if (range.given !== slider.max) range = { given: slider.max, max: slider.max };
    if (value > range.max)
      range.max = slider.logarithmic ? 10 ** Math.ceil(Math.log10(value)) : Math.ceil(2 * value);
    return range.max;
  });

  const position = (of: number) => (slider.logarithmic ? Math.log10(Math.max(of, slider.min)) : of);

  function move(to: number) {
    const text = slider.logarithmic ? (10 ** to).toPrecision(2) : String(to);
    session.preview({ number: { path, text } });
  }
</script>

<Range
  {...aria}
  aria-valuetext="{value} {unit}"
  min={position(slider.min)}
  max={position(max)}
  step={slider.step}
  value={position(value)}
  onmove={move}
  onrelease={() => session.commit()}
/>
