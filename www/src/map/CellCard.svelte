<!-- @component A frame around a cell, and its figures beside it. -->
<script lang="ts">
  import type { CellDetails } from "../generated/sim_wasm";

  const WIDTH = 224;
  const OFFSET = 12;

  interface Props {
    details: CellDetails;
    hint: string;
    room: { width: number; height: number };
  }

  let { details, hint, room }: Props = $props();
  let height = $state(0);

  const after = $derived(details.left + details.width + OFFSET);
  const beside = $derived(after + WIDTH <= room.width ? after : details.left - OFFSET - WIDTH);
  // Where neither side has room, it goes under the cell.
  const left = $derived(beside >= 0 ? beside : (room.width - WIDTH) / 2);
  const top = $derived(
    beside >= 0
      ? Math.max(Math.min(details.top + (details.height - height) / 2, room.height - height), 0)
      : details.top + details.height + OFFSET,
  );
</script>

<div
  class="frame"
  style:left="{details.left}px"
  style:top="{details.top}px"
  style:width="{details.width}px"
  style:height="{details.height}px"
></div>
<div
  role="tooltip"
  class="card"
  bind:offsetHeight={height}
  style:width="{WIDTH}px"
  style:left="{left}px"
  style:top="{top}px"
>
  <dl>
    {#each details.facts as [label, value], index (index)}
      <dt>{label}</dt>
      <dd>{value}</dd>
    {/each}
  </dl>
  {#if details.remark}<p>{details.remark}</p>{:else}<p class="help">{hint}</p>{/if}
</div>

<style>
  div {
    position: absolute;
    pointer-events: none;
  }

  .frame {
    forced-color-adjust: none;
    box-shadow:
      0 0 0 1px var(--card),
      0 0 0 3px var(--accent);
  }

  .card {
    z-index: 1;
    padding: 8px 10px;
    box-shadow: var(--shadow);
    font-size: 12px;
    overflow-wrap: anywhere;
  }

  dl {
    display: flex;
    flex-wrap: wrap;
  }

  dt {
    flex: 1 0 50%;
    color: var(--muted);
  }

  dd {
    flex: 0 0 auto;
    min-width: 25%;
    text-align: right;
  }

  /* The first two are the cell's settings. */
  dl > :nth-child(-n + 4) {
    color: var(--text);
    font-weight: 600;
  }

  p {
    margin-top: 5px;
    padding-top: 5px;
    border-top: 1px solid var(--line);
  }
</style>
