<script lang="ts">
  import { job } from "./job.svelte";

  const id = $props.id();

  function cancel({ currentTarget: button }: { currentTarget: HTMLElement }) {
    // This button is about to go.
    button.parentElement?.parentElement?.querySelector("button")?.focus();
    job.cancel();
  }
</script>

{#if job.reading}
  {const { name, progress } = $derived(job.reading ?? { name: "", progress: 0 })}
  <div class="row">
    <label for={id}>{progress < 1 ? "Reading" : "Fitting"} {name}</label>
    <progress {id} value={progress}></progress>
    <button class="small" onclick={cancel}>Cancel</button>
  </div>
{/if}

<style>
  div {
    gap: 10px;
    width: min(100%, 560px);
    font-size: 13px;
  }

  label {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  progress {
    flex: 1 0 80px;
    width: 0;
  }
</style>
