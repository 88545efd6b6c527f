<script lang="ts">
  import { useApp } from "../state/app";
  import { loadRest } from "../state/compiled";
  import {
    exportCsv,
    exportPng,
    exportSvg,
    hasRest,
    openScenarioFile,
    openTraceFile,
    saveScenario,
  } from "../state/files";
  import FileButton from "../widgets/FileButton.svelte";
  import Icon from "../widgets/Icon.svelte";
  import SparkSettings from "./SparkSettings.svelte";

  const app = useApp();
  const id = $props.id();
  const item = { class: "quiet", popovertarget: id, popovertargetaction: "hide" } as const;

  let showsSettings = $state(false);

  /** Most items need the rest of the simulator. The one that is chosen reports a failure. */
  function fetchAhead() {
    loadRest().catch(() => undefined);
  }

  async function showSettings() {
    showsSettings = await hasRest(app, "The settings were not copied");
  }
</script>

<button popovertarget={id} onclick={fetchAhead}><Icon name="file" size={16} />File</button>
<div {id} popover class="card">
  <FileButton {...item} accept=".json" onfile={(file) => openScenarioFile(app, file)}>
    Open scenario…
  </FileButton>
  <button {...item} onclick={() => saveScenario(app)}>Save scenario</button>
  <FileButton {...item} accept=".csv,.tsv,.txt" onfile={(file) => openTraceFile(app, file)}>
    Load arrivals from a CSV trace…
  </FileButton>
  <hr />
  <button {...item} onclick={() => exportCsv(app)}>Export batches as CSV</button>
  <button {...item} onclick={() => exportPng(app)}>Export charts as PNG</button>
  <button {...item} onclick={() => exportSvg(app)}>Export charts as SVG</button>
  <hr />
  <button {...item} onclick={showSettings}>Copy as Spark settings</button>
</div>
{#if showsSettings}<SparkSettings onclose={() => (showsSettings = false)} />{/if}

<style>
  div {
    position: absolute;
    inset: calc(var(--header) - 4px) var(--gap) auto auto;
    padding: 6px;
    color: inherit;
    box-shadow: var(--shadow);

    &:popover-open {
      display: grid;
    }

    :global(button.quiet) {
      justify-content: start;
      padding: 0 10px;
    }
  }

  hr {
    width: 100%;
    margin: 5px 0;
    border: 0;
    border-top: 1px solid var(--line);
  }
</style>
