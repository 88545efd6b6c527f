<!-- @component Opens a file that is dropped anywhere on the page. -->
<script lang="ts">
  import { useApp } from "../state/app";
  import { openScenarioFile, openTraceFile } from "../state/files";

  const app = useApp();
  let hovering = $state(false);

  function hover(event: DragEvent) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    hovering = true;
  }

  function drop(event: DragEvent) {
    hovering = false;
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    const open = /\.(csv|tsv|txt)$/i.test(file.name) ? openTraceFile : openScenarioFile;
    void open(app, file);
  }
</script>

<svelte:window ondragover={hover} ondragleave={() => (hovering = false)} ondrop={drop} />

{#if hovering}<p>Drop a scenario (.json) or a trace of arrivals (.csv)</p>{/if}

<style>
  p {
    position: fixed;
    inset: var(--gap);
    z-index: 5;
    display: grid;
    place-content: center;
    border: 2px dashed var(--accent);
    border-radius: 12px;
    background: color-mix(in srgb, var(--wash) 90%, transparent);
    font-size: 18px;
    pointer-events: none;
  }
</style>
