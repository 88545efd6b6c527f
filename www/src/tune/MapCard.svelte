<!-- @component The map with its legend, whose tuners are also the buttons that choose one to follow. -->
<script lang="ts">
  import type { TuneRequest } from "../generated/sim_wasm_extras";
  import AsText from "../widgets/AsText.svelte";
  import Mark from "./Mark.svelte";
  import { allMethods, CROSS, LOOKS, STAR } from "./methods";
  import type { Race } from "./race.svelte";
  import { figure, settingText } from "./scales";
  import Terrain from "./Terrain.svelte";
  import { mapText } from "./texts";
  import type { Tour } from "./tour.svelte";

  let { race, tour, request }: { race: Race; tour: Tour; request: TuneRequest } = $props();
  const map = $derived(race.results.map);
  const runs = $derived(race.results.runs);
  const { stage, failure } = $derived(race.results);
  const tuners = $derived(allMethods().filter(({ id, live }) => live && request.methods.includes(id)));
  // Without this the tuners would seem to have missed the star.
  const level = $derived(
    map?.optimum &&
      request.price === 0 &&
      map.workers.length > 1 &&
      map.cells.every(({ latency }, index) => latency === map.cells[index % map.bi.length]?.latency),
  );
  const trails = $derived(runs.filter(({ iterations }) => iterations.length > 0));
</script>

<section class="card" aria-label="The tuners' paths">
  <div class="row tuners" role="group" aria-label="Tuner to follow">
    {#each tuners as { id, title, about } (id)}
      <button
        class="small"
        title={about}
        aria-pressed={tour.run?.method === id}
        disabled={!runs.some(({ method }) => method === id)}
        onclick={() => tour.follow(id)}
      >
        <Mark shape={LOOKS[id].shape} colour={LOOKS[id].colour} />{title}
      </button>
    {/each}
  </div>
  {#if failure !== undefined}
    <p class="absent failure" role="alert">The race was not finished. {failure}</p>
  {:else if map}
    <Terrain {map} runs={trails} {tour} busy={stage === "running"} />
  {:else}
    <p class="absent">{stage === "running" ? "Drawing the map…" : "Stopped before the map was drawn."}</p>
  {/if}
  <ul class="row help">
    <li><Mark shape={CROSS} />Start</li>
    <li>
      <Mark shape="M-3 0a3 3 0 106 0a3 3 0 10-6 0z" hollow />Probe
    </li>
    <li><span class="stripes"></span>Unstable</li>
    {#if map?.optimum}
      <li>
        <Mark shape={STAR} hollow />Optimum{request.price > 0 ? " at this price" : ""}:
        {settingText(map.optimum)}, latency {figure(map.optimum.latency ?? 0)} s
      </li>
    {/if}
    {#if map}<li class="text"><AsText subject="Map" brief read={(page) => mapText(map, page)} /></li>{/if}
  </ul>
  {#each map?.notes ?? [] as note (note)}<p class="help note">{note}</p>{/each}
  {#if level}<p class="help note">
      Workers make no difference here, so any number is as good as the star’s.
    </p>{/if}
</section>

<style>
  section {
    display: grid;
    grid-template: auto minmax(var(--least, 230px), 1fr) / minmax(0, 1fr);
    padding: 8px 10px;

    @media (width < 760px) {
      --least: 270px;
    }
  }

  .tuners {
    flex-wrap: wrap;
    gap: 4px;
  }

  ul {
    flex-wrap: wrap;
    gap: 2px 14px;
    margin-top: 4px;
  }

  li {
    display: flex;
    gap: 5px;
    align-items: center;
  }

  .text {
    margin-left: auto;
  }

  .stripes {
    width: 14px;
    height: 14px;
    border: 1px solid var(--edge);
    background: repeating-linear-gradient(-45deg, var(--stripe) 0 1.5px, var(--stripe-ground) 0 5px);
    forced-color-adjust: none;
  }

  .absent {
    place-self: center;
    padding: 20px;
    color: var(--muted);
  }

  .failure {
    color: var(--unstable);
  }

  .note {
    color: var(--queueing);
  }
</style>
