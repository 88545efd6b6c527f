<!-- @component One tuner's path and probes on the map, as far as the tour has come. -->
<script lang="ts">
  import type { TuneRun, TuneSetting } from "../generated/sim_wasm_extras";
  import { LOOKS } from "./methods";
  import type { Tour } from "./tour.svelte";

  interface Props {
    run: TuneRun;
    tour: Tour;
    /** A setting's place, as "x,y". */
    at: (setting: TuneSetting) => string;
  }

  let { run, tour, at }: Props = $props();
  const { colour, shape, dashes } = $derived(LOOKS[run.method]);
  const followed = $derived(run === tour.run);
  const done = $derived(tour.done(run));
  const finished = $derived(tour.atEnd || (!followed && done.length === run.iterations.length));
  const path = $derived(done.flatMap(({ from, to }) => [at(from), at(to)]).join(" "));
  const head = $derived(finished ? run.best : done.at(-1)?.to);
  const measured = (places: number[]) => places.flatMap((place) => run.measurements[place] ?? []);
  const probes = $derived(measured(done.flatMap(({ measurements }) => measurements)));
  const latest = $derived(followed ? measured(tour.iteration?.measurements ?? []) : []);
</script>

<g style:color={colour} class={{ followed }} data-trail={run.method}>
  <g class="past">
    {#each probes as probe, index (index)}
      <path class="probe" d={shape} transform="translate({at(probe)}) scale(0.55)" />
    {/each}
    <polyline class="halo" points={path} />
    <polyline points={path} stroke-dasharray={dashes} />
  </g>
  <polyline class="span" points={latest.map(at).join(" ")} />
  {#each latest as probe, index (index)}
    <path class="probe latest" d={shape} transform="translate({at(probe)}) scale(1.2)" />
  {/each}
  {#if head}<path class="head" d={shape} transform="translate({at(head)}) scale(1.25)" />{/if}
</g>

<style>
  g {
    pointer-events: none;
  }

  .past {
    opacity: 0.65;
  }

  .followed .past {
    opacity: 1;
  }

  polyline {
    fill: none;
    stroke: currentColor;
    stroke-width: 1.2;
    stroke-linejoin: round;
  }

  .followed .past polyline {
    stroke-width: 2;

    &.halo {
      stroke-width: 4;
    }
  }

  .halo {
    stroke: var(--card);
    opacity: 0.7;
  }

  .span {
    stroke-dasharray: 2 2;
  }

  .probe {
    fill: var(--card);
    stroke: currentColor;
    stroke-width: 1.8;
  }

  .head {
    fill: currentColor;
    stroke: var(--card);
    stroke-width: 1.2;
  }
</style>
