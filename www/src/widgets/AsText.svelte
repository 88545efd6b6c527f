<!-- @component A button that shows a figure as text: a summary and a table. The code comes on demand. -->
<script lang="ts">
  import Lazy from "../answers/Lazy.svelte";
  import type { FigureText } from "../generated/sim_wasm";
  import { loadRest } from "../state/compiled";

  interface Props {
    /** The figure's name, which "as text" follows. */
    subject: string;
    /** For a button that stands at its figure: it shows only "as text". */
    brief?: boolean;
    /** Without a `page`, the one to open at. It is called again when what it reads changes. */
    read: (page?: number) => FigureText;
    onopen?: () => void;
  }

  let { subject, brief = false, read, onopen }: Props = $props();
  /** A new value starts afresh, so that a failed download is tried again. */
  let opening = $state<symbol>();

  function show() {
    onopen?.();
    opening = Symbol();
  }

  async function load() {
    return (await Promise.all([import("./TextDialog.svelte"), loadRest()]))[0];
  }
</script>

<button class="quiet" aria-label="{subject} as text" aria-haspopup="dialog" onclick={show}>
  {brief ? "As text" : `${subject} as text`}
</button>
{#if opening}
  {#key opening}
    <Lazy {load}>
      {#snippet children(TextDialog)}
        <TextDialog title="{subject} as text" {read} onclose={() => (opening = undefined)} />
      {/snippet}
    </Lazy>
  {/key}
{/if}

<style>
  button.quiet {
    min-height: 24px;
    border: 0;
    color: var(--accent);
    font-size: 12px;
    text-decoration: underline;
    text-underline-offset: 2px;
  }
</style>
