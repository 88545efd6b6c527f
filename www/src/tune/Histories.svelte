<script lang="ts">
  import AsText from "../widgets/AsText.svelte";
  import History from "./History.svelte";
  import type { Race } from "./race.svelte";
  import { runText } from "./texts";
  import type { Tour } from "./tour.svelte";

  const FIGURES = [
    ["bi", "Batch interval (s)"],
    ["workers", "Workers"],
    ["latency", "Latency (s)"],
  ] as const;

  let { race, tour }: { race: Race; tour: Tour } = $props();
  const all = $derived(race.results.runs);
  const optimum = $derived(race.results.map?.optimum);
  const followed = $derived(tour.run);
  const runs = $derived(
    followed ? [...all.filter((run) => run !== followed && run.iterations.length > 0), followed] : [],
  );
</script>

<section class="card" aria-label="The runs over time">
  {#if followed}
    {#each FIGURES as [of, title] (of)}
      <History {title} {of} {runs} {tour} optimum={optimum?.[of] ?? undefined} lowest={of === "latency"} />
    {/each}
    {#if followed.measurements.length > 0}
      <div><AsText subject="Measurements" brief read={() => runText(followed)} /></div>
    {/if}
  {:else}
    <p>The tuners’ runs will appear here.</p>
  {/if}
</section>

<style>
  section {
    position: relative;
    display: grid;
    grid-template: 1fr 1fr 1fr 32px / minmax(0, 1fr);
    min-height: 330px;
    padding: 6px 8px;

    > :global(:nth-child(3)) {
      grid-row: 3 / span 2;
    }
  }

  div {
    position: absolute;
    right: 6px;
    bottom: 2px;
  }

  p {
    grid-row: 1 / -1;
    place-self: center;
    color: var(--muted);
  }
</style>
