<!-- @component A modal dialog, open for as long as it exists. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Icon from "./Icon.svelte";

  let { title, onclose, children }: { title: string; onclose: () => void; children: Snippet } = $props();
  const id = $props.id();
  let dialog: HTMLDialogElement;

  $effect(() => dialog.showModal());
</script>

<dialog bind:this={dialog} class="card" aria-labelledby={id} closedby="any" {onclose}>
  <div class="row">
    <h2 {id}>{title}</h2>
    <button class="quiet" aria-label="Close" onclick={() => dialog.close()}><Icon name="close" /></button>
  </div>
  {@render children()}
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

  div {
    margin-bottom: 10px;
  }

  h2 {
    flex: 1;
    font-size: 17px;
  }
</style>
