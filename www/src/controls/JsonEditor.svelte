<script lang="ts">
  import { readScenario } from "../generated/sim_wasm";
  import { useApp } from "../state/app";
  import Fold from "../widgets/Fold.svelte";

  const { session } = useApp();

  /** What has been typed. Only applying or discarding it ends it, not folding it away. */
  let draft = $state<string>();

  function apply() {
    const text = draft;
    if (text !== undefined && session.replace("The JSON was not applied", () => readScenario(text))) {
      draft = undefined;
    }
  }
</script>

<Fold title="Scenario as JSON" wide>
  <textarea
    aria-label="Scenario JSON"
    rows="18"
    wrap="off"
    spellcheck="false"
    autocapitalize="off"
    bind:value={() => draft ?? session.scenario, (text) => (draft = text)}
    onkeydown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && apply()}></textarea>
  <div class="row">
    <button class="primary" disabled={draft === undefined} onclick={apply}>Apply</button>
    <button disabled={draft === undefined} onclick={() => (draft = undefined)}>Discard</button>
    <span class="help">Ctrl+Enter applies.</span>
  </div>
</Fold>

<style>
  textarea {
    padding: 8px;
    font:
      12px/1.45 ui-monospace,
      monospace;
    resize: vertical;
  }
</style>
