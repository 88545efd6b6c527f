<!-- @component A modal dialog, open for as long as it exists. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Icon from "./Icon.svelte";

  interface Props {
    title: string;
    wide?: boolean;
    onclose: () => void;
    children: Snippet;
  }

  let { title, wide = false, onclose, children }: Props = $props();
  const id = $props.id();
  let dialog: HTMLDialogElement;

  $effect(() => {
    // A menu's item could not take the focus back afterwards. Its button can.
    document.querySelector<HTMLElement>(":popover-open")?.hidePopover();
    dialog.showModal();
  });
</script>

<dialog bind:this={dialog} class={["card", { wide }]} aria-labelledby={id} closedby="any" {onclose}>
  <div class="row">
    <h2 {id}>{title}</h2>
    <button class="quiet" aria-label="Close" onclick={() => dialog.close()}><Icon name="close" /></button>
  </div>
  {@render children()}
</dialog>

<style>
  dialog {
    width: 720px;
    padding: 16px clamp(12px, 3vw, 22px) 20px;
    color: var(--text);
    box-shadow: var(--shadow);

    &.wide {
      width: 960px;
    }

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
