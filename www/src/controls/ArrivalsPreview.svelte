<script lang="ts">
  import { arrivalsText, type Preview } from "../generated/sim_wasm";
  import { useApp } from "../state/app";
  import AsText from "../widgets/AsText.svelte";

  let { preview }: { preview: Preview } = $props();
  const { session } = useApp();
</script>

<figure class="help">
  <svg viewBox="0 0 {Math.max(preview.bars.length, 1)} 1" preserveAspectRatio="none" aria-hidden="true">
    {#each preview.bars as height, index (index)}
      <rect x={index + 0.08} y={1 - height} width="0.84" {height} />
    {/each}
  </svg>
  <span>{preview.fromLabel}</span>
  <span class="to">{preview.toLabel}</span>
  <figcaption>
    {preview.caption}
    <AsText brief subject="Arrivals" read={() => arrivalsText(session.scenario, session.shownTime)} />
  </figcaption>
</figure>

<style>
  figure {
    display: grid;
    grid-template: "bars bars caption" 32px "from to caption" auto / auto auto 1fr;
    margin: 0;
  }

  svg {
    grid-area: bars;
    width: 128px;
    height: 100%;
    border-bottom: 1px solid var(--edge);
    fill: color-mix(in srgb, var(--accent) 65%, var(--card));
  }

  span {
    font-size: 11px;
  }

  .to {
    text-align: right;
  }

  figcaption {
    grid-area: caption;
    align-self: center;
    padding-left: 12px;

    > :global(button) {
      margin-block: -4px;
    }
  }
</style>
