<!-- @component Shows the scenario as a real job's settings, and copies them. -->
<script lang="ts">
  import { sparkSettings } from "../generated/sim_wasm";
  import { useApp } from "../state/app";
  import Dialog from "../widgets/Dialog.svelte";

  let { onclose }: { onclose: () => void } = $props();
  const text = sparkSettings(useApp().session.scenario);

  async function copy() {
    await navigator.clipboard.writeText(text);
  }
</script>

<Dialog title="Spark settings" {onclose}>
  <div class="stack">
    <pre><code>{text}</code></pre>
    <p aria-live="polite">
      {#await copy() then}
        Copied to the clipboard.
      {:catch}
        The browser did not allow copying: select the text and copy it.
      {/await}
      <span class="help">These are the settings at the start of the run.</span>
    </p>
  </div>
</Dialog>

<style>
  pre {
    margin: 0;
    padding: 10px 12px;
    border-radius: 8px;
    background: var(--page);
    white-space: pre-wrap;
    word-break: break-all;
  }

  code {
    font:
      clamp(11px, 2.6vw, 13px) / 1.5 ui-monospace,
      monospace;
  }
</style>
