<!-- @component An edge, labelled with the columns that pass along it. -->
<script lang="ts">
  import { BaseEdge, EdgeLabel, getBezierPath, type EdgeProps } from "@xyflow/svelte";
  import { colourOf } from "./catalogue";
  import { useEditor, type Wire } from "./editor.svelte";

  let { data, selected, sourceX, sourceY, targetX, targetY }: EdgeProps<Wire> = $props();
  const editor = useEditor();

  const source = $derived(editor.drawing.checked(data?.edge.from ?? ""));
  const columns = $derived(source?.outgoing ?? []);
  const [path, x, y] = $derived(getBezierPath({ sourceX, sourceY, targetX, targetY }));
  const tone = $derived(selected ? "var(--accent)" : colourOf(source?.abstraction));
</script>

<BaseEdge {path} style="stroke: {tone}; stroke-width: {selected ? 3 : 1.6}" />
{#if columns.length > 0}
  <EdgeLabel {x} {y} transparent selectEdgeOnClick onpointerup={() => (editor.tab = "Edit")}>
    <span class={{ selected }} title={columns.map(({ name, type }) => `${name}: ${type}`).join("\n")}>
      {columns.map(({ name }) => name).join(", ")}
    </span>
  </EdgeLabel>
{/if}

<style>
  span {
    display: block;
    overflow: hidden;
    max-width: 230px;
    padding: 0 7px;
    border: 1px solid var(--line);
    border-radius: 9px;
    background: var(--card);
    color: var(--muted);
    font-size: 11px;
    line-height: 16px;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .selected {
    border-color: var(--accent);
    color: var(--accent);
  }
</style>
