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

  // A range widened to hold a large value stays wide, or the thumb would jump away from the pointer.
  let widest = 0;
  const max = $derived((widest = Math.max(widest, slider.max)));

  const position = (of: number) => (slider.logarithmic ? Math.log10(Math.max(of, slider.min)) : of);

  function move(to: number) {
    const text = slider.logarithmic ? (10 ** to).toPrecision(2) : String(to);
    session.preview({ op: "number", path, text });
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
