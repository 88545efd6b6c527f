<!-- @component Latency over interval × workers, with the tuners' trails across it. -->
<script lang="ts">
  import type { TuneCell, TuneMap, TuneRun, TuneSetting } from "../generated/sim_wasm_extras";
  import { CROSS, STAR } from "./methods";
  import { figure, roundValues, settingText, shareAcross, thinned } from "./scales";
  import { mapSummary } from "./texts";
  import type { Tour } from "./tour.svelte";
  import Trail from "./Trail.svelte";

  const MARGIN = { left: 42, right: 54, top: 22, bottom: 36 };
  const BANDS = 8;
  const KEY_WIDTH = 12;

  let { map, runs, tour, busy }: { map: TuneMap; runs: TuneRun[]; tour: Tour; busy: boolean } = $props();
  const id = $props.id();

  let outerWidth = $state(0);
  let outerHeight = $state(0);
  const width = $derived(Math.max(outerWidth - MARGIN.left - MARGIN.right, 1));
  const height = $derived(Math.max(outerHeight - MARGIN.top - MARGIN.bottom, 1));
  const cellWidth = $derived(width / map.bi.length);
  const cellHeight = $derived(height / map.workers.length);

  const x = (bi: number) => width * shareAcross(map.bi, bi);
  const y = (workers: number) => height * (1 - shareAcross(map.workers, workers));
  const at = ({ bi, workers }: TuneSetting) => `${x(bi).toFixed(1)},${y(workers).toFixed(1)}`;

  /** Where one colour gives way to the next. */
  const steps = $derived.by(() => {
    const latencies = map.cells.flatMap(({ latency }) => latency ?? []);
    return latencies.length > 0 ? roundValues(Math.min(...latencies), Math.max(...latencies), BANDS - 1) : [];
  });
  const keyHeight = $derived(height / (steps.length + 1));
  const band = (place: number) => `var(--band-${Math.floor((place * (BANDS - 1)) / steps.length)})`;
  const fill = ({ latency }: TuneCell) =>
    latency === null ? `url(#${id}-stripes)` : band(steps.filter((step) => step < latency).length);
  const outcome = ({ latency }: TuneCell) => (latency === null ? "unstable" : `latency ${figure(latency)} s`);

  // The followed tuner is drawn last, on top.
  const trails = $derived(runs.toSorted((a, b) => Number(a === tour.run) - Number(b === tour.run)));
</script>

<div
  class="plot"
  role="img"
  aria-label="Latency map"
  aria-describedby={id}
  aria-busy={busy}
  bind:clientWidth={outerWidth}
  bind:clientHeight={outerHeight}
>
  <p {id} hidden>{mapSummary(map)}</p>
  <svg>
    <pattern
      id="{id}-stripes"
      width="6"
      height="6"
      patternUnits="userSpaceOnUse"
      patternTransform="rotate(45)"
    >
      <rect width="6" height="6" fill="var(--stripe-ground)" />
      <rect width="1.5" height="6" fill="var(--stripe)" />
    </pattern>
    <g transform="translate({MARGIN.left},{MARGIN.top})">
      <g shape-rendering="crispEdges">
        {#each map.cells as cell, index (index)}
          <rect
            x={(index % map.bi.length) * cellWidth}
            y={height - (Math.floor(index / map.bi.length) + 1) * cellHeight}
            width={cellWidth}
            height={cellHeight}
            fill={fill(cell)}
          >
            <title>{settingText(cell)}: {outcome(cell)}</title>
          </rect>
        {/each}
        <rect class="axis" {width} {height} />
      </g>

      {#each roundValues(Math.min(...map.bi), Math.max(...map.bi), width / 45) as bi (bi)}
        <path class="axis" d="M{x(bi)} {height}v4" />
        <text x={x(bi)} y={height + 16} text-anchor="middle">{figure(bi)}</text>
      {/each}
      <text class="name" x={width / 2} y={height + 32} text-anchor="middle">Batch interval, bi (s)</text>
      {#each thinned(map.workers.toReversed(), height / 24) as workers (workers)}
        <path class="axis" d="M0 {y(workers)}h-4" />
        <text x="-7" y={y(workers) + 4} text-anchor="end">{workers}</text>
      {/each}
      <text class="name" transform="translate(-31,{height / 2}) rotate(-90)" text-anchor="middle">
        Workers
      </text>

      {#if steps.length > 0}
        <text class="name" x={width + MARGIN.right - 2} y="-8" text-anchor="end">Latency (s)</text>
        <g transform="translate({width + 10},0)" shape-rendering="crispEdges">
          {#each [...steps, undefined] as step, place (place)}
            {const top = $derived(height - (place + 1) * keyHeight)}
            <rect y={top} width={KEY_WIDTH} height={keyHeight} fill={band(place)} />
            {#if step}<text x={KEY_WIDTH + 4} y={top + 4}>{figure(step)}</text>{/if}
          {/each}
          <rect class="axis" width={KEY_WIDTH} {height} />
        </g>
      {/if}

      <path class="start" d={CROSS} transform="translate({at(map.start)})" />
      {#each trails as run (run.method)}<Trail {run} {tour} {at} />{/each}
      {#if map.optimum}<path
          class="optimum"
          d={STAR}
          transform="translate({at(map.optimum)}) scale(1.2)"
        />{/if}
    </g>
  </svg>
</div>

<style>
  .start {
    fill: var(--text);
    stroke: var(--card);
  }

  /* Hollow, since the tuners end beneath it. */
  .optimum {
    fill: none;
    stroke: var(--text);
    stroke-width: 1.3;
    stroke-linejoin: round;
    filter: drop-shadow(0 0 1px var(--card));
  }
</style>
