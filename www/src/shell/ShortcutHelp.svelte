<script lang="ts">
  import { useApp } from "../state/app";
  import { keyCaption, SHORTCUTS } from "../state/shortcuts";
  import Icon from "../widgets/Icon.svelte";

  const { messages } = useApp();
  const id = $props.id();
  let dialog: HTMLDialogElement;

  $effect(() => {
    if (messages.showsKeys) dialog.showModal();
  });
</script>

<dialog
  bind:this={dialog}
  class="card"
  aria-labelledby={id}
  closedby="any"
  onclose={() => (messages.showsKeys = false)}
>
  <div class="row">
    <h2 {id}>Keyboard shortcuts</h2>
    <button class="quiet" aria-label="Close" onclick={() => dialog.close()}><Icon name="close" /></button>
  </div>
  <div class="groups">
    {#each Object.entries(SHORTCUTS) as [title, shortcuts] (title)}
      <section>
        <h3>{title}</h3>
        <dl>
          {#each Object.values(shortcuts) as { label, keys } (label)}
            <dt>{label}</dt>
            <dd>
              {#each keys as key (key)}<kbd>{keyCaption(key)}</kbd>{/each}
            </dd>
          {/each}
        </dl>
      </section>
    {/each}
  </div>
  <p class="help">
    On the timeline, drag to pan, scroll or pinch to zoom, and point at a batch for its numbers.
  </p>
</dialog>

<style>
  dialog {
    width: 720px;
    padding: 16px 22px 20px;
    color: inherit;
    box-shadow: var(--shadow);

    &::backdrop {
      background: rgb(10 14 20 / 0.45);
    }
  }

  h2 {
    flex: 1;
    font-size: 17px;
  }

  .groups {
    columns: 280px;
    column-gap: 36px;
    margin-top: 10px;
  }

  section {
    padding-bottom: 14px;
    break-inside: avoid;
  }

  h3 {
    margin-bottom: 4px;
    color: var(--muted);
  }

  dl {
    display: grid;
    grid-template-columns: 1fr auto;
    gap: 5px;
  }

  dd {
    text-align: right;
  }

  kbd {
    display: inline-block;
    min-width: 22px;
    margin-left: 4px;
    padding: 1px 5px;
    border: 1px solid var(--edge);
    border-radius: 5px;
    font: inherit;
    font-size: 12px;
    text-align: center;
  }
</style>
