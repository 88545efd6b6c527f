<!-- @component The "apply from now" switch, and the scenario's events, bursts, losses and outages. -->
<script lang="ts">
  import { useApp } from "../state/app";
  import Icon from "../widgets/Icon.svelte";

  const { session } = useApp();
  const id = $props.id();
  let fromNow: HTMLInputElement;

  function remove(removeEvent: Pick<(typeof session.form.events)[number], "incident" | "index">) {
    // The button is about to go.
    fromNow.focus({ preventScroll: true });
    session.edit({ removeEvent });
  }
</script>

<div>
  <label class="row">
    <input bind:this={fromNow} type="checkbox" aria-describedby={id} bind:checked={session.fromNow} />
    Apply from now
  </label>
  <p {id} class="help">
    {session.fromNow ? "A change takes effect at the clock’s time." : "Off: a change holds from the start."}
  </p>
</div>
{#if session.form.events.length > 0}
  <ul aria-label="Events">
    {#each session.form.events as { incident, index, at, when, what } (`${incident} ${index}`)}
      <li class="row">
        <button class="quiet when" title="Go to this event" onclick={() => session.playback.seek(at)}>
          {when}
        </button>
        <span>{what}</span>
        <button
          class="quiet"
          aria-label="Remove the event at {when}"
          title="Remove: {what}"
          onclick={() => remove({ incident, index })}
        >
          <Icon name="close" size={14} />
        </button>
      </li>
    {/each}
  </ul>
{/if}

<style>
  label {
    gap: 8px;
    font-weight: 600;
  }

  p {
    margin-left: 24px;
  }

  ul {
    max-height: 170px;
    margin: -4px -6px;
    padding: 2px;
    overflow-y: auto;
    font-size: 13px;
  }

  .when {
    color: var(--accent);
  }

  span {
    flex: 1;
    overflow-wrap: anywhere;
  }
</style>
