<script lang="ts">
  import { useApp } from "../state/app";
  import LiveCanvas from "./LiveCanvas.svelte";

  const { playback } = useApp().session;
</script>

<section aria-label="Charts">
  {#each playback.charts as { id, title, help } (id)}
    <div class="card" title={help}>
      <LiveCanvas
        label={title}
        description={help}
        draw={(...target) => playback.player.drawChart(id, ...target)}
      />
    </div>
  {/each}
</section>
<label class="row help">
  <input type="checkbox" bind:checked={() => playback.extras, (extras) => playback.showExtras(extras)} />
  Also plot batch start time and generation interval
</label>

<style>
  section {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: var(--gap);

    @container (width < 700px) {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }

    @container (width < 420px) {
      grid-template-columns: minmax(0, 1fr);
    }
  }

  .card {
    height: clamp(146px, 19vh, 240px);
    padding: 4px;
  }

  label {
    width: fit-content;
    margin: 7px 4px 0 auto;
  }
</style>
