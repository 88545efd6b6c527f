<!-- @component The figures' captions, and the plot where it has no room beside the map. -->
<script lang="ts">
  import AsText from "../widgets/AsText.svelte";
  import Curve from "./Curve.svelte";
  import { useSweep, wide } from "./shared";

  const sweep = useSweep();
</script>

<section class={{ wide: wide.current }} aria-label="What the map shows">
  <div class="caption">
    <b>Each cell is a run; choose one to watch it.</b>
    {sweep.status.description}
    <AsText subject="Map" read={(page) => sweep.map.text(page)} />
  </div>
  {#if !wide.current}<div class="card"><Curve /></div>{/if}
  <div class="caption">
    <b>The other settings stay as they are.</b>
    {sweep.status.curveDescription}
    <AsText subject="Curve" read={() => sweep.map.curveText()} />
  </div>
</section>

<style>
  section {
    display: grid;
    gap: 8px 14px;

    &.wide {
      grid-template-columns: minmax(0, 8fr) minmax(0, 5fr);
      /* Room for the finished captions, so that the map holds still when they come. */
      min-height: 3.2lh;
      padding: 0 14px;
    }
  }

  .caption {
    padding: 0 4px;
    color: var(--muted);
    font-size: 13px;
    overflow-wrap: anywhere;
  }

  b {
    color: var(--text);
    font-weight: 600;
  }

  .card {
    height: 320px;
    padding: 6px;
  }
</style>
