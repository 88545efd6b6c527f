<!-- @component The chart that a text names, beside that text. On a phone or a projector the others are out of sight. -->
<script lang="ts">
  import type { Text } from "../generated/sim_wasm_extras";
  import LiveCanvas from "../simulate/LiveCanvas.svelte";
  import { useApp } from "../state/app";

  let { text }: { text: Text } = $props();
  const { playback } = useApp().session;
  const words = $derived(text.map((span) => span.text).join(""));
  const chart = $derived(playback.charts.find(({ title }) => words.includes(title.toLowerCase())));
</script>

{#if chart}
  {const { id, title, help } = $derived(chart)}
  <div class="card" data-named-chart>
    <LiveCanvas
      label={title}
      description={help}
      draw={(...target) => playback.player.drawChart(id, ...target)}
    />
  </div>
{/if}

<style>
  div {
    height: 136px;
    padding: 2px 4px;
  }
</style>
