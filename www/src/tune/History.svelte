<!-- @component One figure of the runs over time, with the optimum's value as a dashed line. -->
<script lang="ts">
  import type { TuneRun } from "../generated/sim_wasm_extras";
  import { LOOKS, titleOf } from "./methods";
  import { evenValues, figure, roundValues } from "./scales";
  import type { Tour } from "./tour.svelte";

  const MARGIN = { left: 40, right: 10, top: 20 };
  const UNITS = [
    { name: "h", seconds: 3600 },
    { name: "min", seconds: 60 },
  ];

  interface Props {
    title: string;
    of: "bi" | "workers" | "latency";
    /** The followed one is the last. */
    runs: TuneRun[];
    tour: Tour;
    optimum: number | undefined;
    /** Whether it carries the time axis for those above it. */
    lowest: boolean;
  }

  let { title, of, runs, tour, optimum, lowest }: Props = $props();
  const id = $props.id();

  let outerWidth = $state(0);
  let outerHeight = $state(0);
  const width = $derived(Math.max(outerWidth - MARGIN.left - MARGIN.right, 1));
  const height = $derived(Math.max(outerHeight - MARGIN.top - (lowest ? 36 : 4), 1));

  const longest = $derived(Math.max(1, ...runs.map((run) => run.duration)));
  // The search is over early and the rest is long, so the axis opens on the first quarter.
  const duration = $derived([longest / 4, longest / 2].find((part) => tour.time <= part) ?? longest);
  const unit = $derived(UNITS.find(({ seconds }) => duration >= 4 * seconds) ?? { name: "s", seconds: 1 });
  const x = (time: number) => (width * time) / duration;

  // The scale spans the whole of every run, so that it holds still while it plays.
  const values = $derived(
    [...runs.flatMap(({ series }) => series.map((sample) => sample[of])), optimum ?? 0].filter(
      (each) => each > 0,
    ),
  );
  const low = $derived(values.length > 0 ? Math.min(...values) / 1.2 : 1);
  const high = $derived(Math.max(low, ...values) * 1.2);
  const counts = $derived(of === "workers");
  const y = (value: number) =>
    height * (1 - (counts ? value / high : Math.log(Math.max(value, low) / low) / Math.log(high / low)));
  const levels = $derived(
    counts ? evenValues(high, 3).filter(Number.isInteger) : roundValues(low, high, Math.max(height / 17, 2)),
  );

  /** A setting holds until it is changed, so it is drawn in steps. */
  function line({ series }: TuneRun): string {
    const moves = series.map((sample, index) => {
      const [across, up] = [x(sample.time).toFixed(1), y(sample[of]).toFixed(1)];
      if (of === "latency") return `${index === 0 ? "M" : "L"}${across} ${up}`;
      return `${index === 0 ? "M0 " : "V"}${up}H${across}`;
    });
    return moves.join("");
  }

  const description = $derived(
    runs
      .flatMap(({ method, series }) => {
        const [first, last] = [series[0], series.findLast(({ time }) => time <= tour.time)];
        return first && last
          ? `${titleOf(method)} goes from ${figure(first[of])} to ${figure(last[of])}.`
          : [];
      })
      .join(" "),
  );
</script>

<div
  class="plot"
  role="img"
  aria-label="{title} over time"
  aria-describedby={id}
  bind:clientWidth={outerWidth}
  bind:clientHeight={outerHeight}
>
  <p {id} hidden>{description}</p>
  <svg>
    <g transform="translate({MARGIN.left},{MARGIN.top})">
      <clipPath id="{id}-past"><rect width={Math.min(x(tour.time), width)} {height} /></clipPath>
      <text class="name" y="-6">{title}</text>
      {#each levels as level (level)}
        <path class="rule" d="M0 {y(level)}H{width}" />
        <text x="-6" y={y(level) + 4} text-anchor="end">{figure(level)}</text>
      {/each}
      <path class="axis" d="M0 0V{height}H{width}" />
      {#each evenValues(duration / unit.seconds, Math.max(width / 55, 2)) as time (time)}
        <path class="axis" d="M{x(time * unit.seconds)} {height}v4" />
        {#if lowest}<text x={x(time * unit.seconds)} y={height + 16} text-anchor="middle">
            {figure(time)}
          </text>{/if}
      {/each}
      {#if lowest}
        <text class="name" x={width / 2} y={height + 32} text-anchor="middle">Time ({unit.name})</text>
      {/if}
      {#each runs as run (run.method)}
        <path
          class={["line", { followed: run === tour.run }]}
          d={line(run)}
          stroke={LOOKS[run.method].colour}
          clip-path="url(#{id}-past)"
        />
      {/each}
      {#if optimum !== undefined}
        <path class="optimum" d="M0 {y(optimum)}H{width}" />
        {#if of === "bi"}
          <path class="optimum" d="M{width - 76} -10h20" />
          <text x={width} y="-6" text-anchor="end">optimum</text>
        {/if}
      {/if}
      {#if !tour.atEnd}<path class="now" d="M{Math.min(x(tour.time), width)} 0V{height}" />{/if}
    </g>
  </svg>
</div>

<style>
  .rule {
    stroke: var(--line);
    shape-rendering: crispEdges;
  }

  .line {
    fill: none;
    stroke-linejoin: round;
    opacity: 0.4;

    &.followed {
      stroke-width: 1.6;
      opacity: 1;
    }
  }

  .optimum {
    stroke: var(--text);
    stroke-dasharray: 4 3;
  }

  .now {
    stroke: var(--accent);
  }
</style>
