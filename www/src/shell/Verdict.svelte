<script lang="ts">
  import { useApp } from "../state/app";
  import Icon from "../widgets/Icon.svelte";

  /** The load at which the bar is full. */
  const FULL_BAR = 1.5;
  const PERCENT = new Intl.NumberFormat("en", { style: "percent", notation: "compact" });

  const { judge } = useApp();
  const { judgement, load } = $derived(judge);
  const verdict = $derived(judgement?.verdict ?? "undecided");
</script>

<div class="verdict" style:--tone="var(--{verdict}, var(--muted))">
  <span class="badge"><Icon name={verdict} size={20} /></span>
  <p role="status">
    {#if judgement}
      <strong>{verdict}.</strong> {judgement.reason}
    {:else}
      <strong>checking…</strong> This one takes a longer run to tell.
    {/if}
  </p>
  <div
    class="load"
    title="Work offered, over what the tightest resource can do. Past 100% the job falls behind."
  >
    <span>Load</span>
    <b>{load === undefined ? "no capacity" : PERCENT.format(load)}</b>
    <div
      class="bar"
      style:--load={Math.min((load ?? FULL_BAR) / FULL_BAR, 1)}
      style:--limit={1 / FULL_BAR}
    ></div>
  </div>
</div>

<style>
  .verdict {
    display: grid;
    grid-template-columns: auto 1fr 170px;
    gap: 4px 12px;
    align-items: center;
    min-height: 58px;
    padding: 7px 16px 7px 12px;
    border-bottom: 1px solid var(--line);
    border-radius: 9px 9px 0 0;
    background: color-mix(in srgb, var(--tone) 6%, var(--card));
  }

  .badge {
    --icon-stroke: 2.2;
    display: flex;
    padding: 6px;
    border-radius: 50%;
    background: var(--tone);
    color: var(--card);
  }

  p {
    font-size: 15px;
    overflow-wrap: anywhere;

    &::first-letter {
      text-transform: uppercase;
    }
  }

  strong,
  b {
    color: var(--tone);
  }

  .load {
    display: grid;
    grid-template-columns: 1fr auto;
    gap: 4px 8px;
    align-items: center;
    font-size: 13px;
  }

  .load span {
    color: var(--muted);
  }

  .bar {
    position: relative;
    grid-column: 1 / -1;
    height: 8px;
    border-radius: 4px;
    background: linear-gradient(to right, var(--tone) calc(var(--load) * 100%), var(--track) 0);

    &::after {
      position: absolute;
      inset: -3px auto -3px calc(var(--limit) * 100% - 1px);
      width: 2px;
      background: var(--text);
      content: "";
    }
  }

  @container (width < 640px) {
    .verdict {
      grid-template-columns: 1fr;
      padding: 7px 10px;
    }

    .badge {
      display: none;
    }

    p {
      font-size: 13px;
      line-height: 1.3;
    }

    .load {
      grid-template-columns: auto 1fr minmax(3em, auto);
      font-size: 12px;
    }

    b {
      text-align: right;
    }

    .bar {
      grid-area: 1 / 2;
      height: 6px;
    }
  }
</style>
