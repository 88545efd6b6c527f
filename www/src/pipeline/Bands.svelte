<!-- @component The stages, as bands behind their nodes. Where they would cross, only the one pointed at shows. -->
<script lang="ts">
  import { ViewportPortal } from "@xyflow/svelte";
  import { anyOverlap, bandsOf } from "./bands";
  import { useEditor } from "./editor.svelte";

  const editor = useEditor();
  const all = $derived(bandsOf(editor.drawing.stages, (id) => editor.boxOf(id)));
  const shown = $derived(anyOverlap(all) ? all.filter(({ stage }) => stage.id === editor.litStage) : all);
</script>

<ViewportPortal target="back">
  {#each shown as { stage, x, y, width, height } (stage.id)}
    <div
      class={{ lit: stage.id === editor.litStage }}
      style:translate="{x}px {y}px"
      style:width="{width}px"
      style:height="{height}px"
    >
      <span>{stage.label.replace(" · ", "\n")}</span>
    </div>
  {/each}
</ViewportPortal>

<style>
  div {
    position: absolute;
    border: 1px dashed var(--edge);
    border-radius: 12px;
    background: var(--page);
  }

  .lit {
    border-color: var(--accent);
    background: var(--wash);
  }

  span {
    position: absolute;
    top: 2px;
    left: calc(100% + 6px);
    width: 84px;
    color: var(--muted);
    font-size: 11px;
    line-height: 1.25;
    white-space: pre-line;

    &::first-line {
      color: var(--text);
      font-weight: 600;
    }
  }
</style>
