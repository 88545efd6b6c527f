<!-- @component An edge, labelled with the columns that pass along it. -->
<script lang="ts">
  import { BaseEdge, EdgeLabel, getBezierPath, type EdgeProps } from "@xyflow/svelte";
  import type { FlowEdge } from "../generated/sim_wasm_extras";
  import { colourOf } from "./catalogue";
  import { count, useEditor, type Wire } from "./editor.svelte";

  let { data, selected, sourceX, sourceY, targetX, targetY }: EdgeProps<Wire> = $props();
  const editor = useEditor();

  const source = $derived(editor.drawing.checked(data?.edge.from ?? ""));
  const columns = $derived(source?.outgoing ?? []);
  /** Edges from one node carry the same columns, and long labels would collide. The shortest edge names them. */
  const isNamed = $derived.by(() => {
    const { drawing } = editor;
    const [x, y] = drawing.node(data?.edge.from ?? "")?.at ?? [0, 0];
    const length = ({ to }: FlowEdge) => {
      const [endX, endY] = drawing.node(to)?.at ?? [Infinity, Infinity];
      return Math.hypot(endX - x, endY - y);
    };
    const siblings = drawing.flow.edges.filter(({ from }) => from === data?.edge.from);
    return siblings.sort((one, other) => length(one) - length(other))[0] === data?.edge;
  });
  const [path, x, y] = $derived(getBezierPath({ sourceX, sourceY, targetX, targetY }));
  const tone = $derived(selected ? "var(--accent)" : colourOf(source?.abstraction));
</script>

<BaseEdge {path} style="stroke: {tone}; stroke-width: {selected ? 3 : 1.6}" />
{#if columns.length > 0}
  <EdgeLabel {x} {y} transparent selectEdgeOnClick onpointerup={() => (editor.tab = "Edit")}>
    <span class={{ selected }} title={columns.map(({ name, type }) => `${name}: ${type}`).join("\n")}>
      {isNamed ? columns.map(({ name }) => name).join(", ") : count(columns.length, "column")}
    </span>
  </EdgeLabel>
{/if}

<style>
  span {
    display: block;
    overflow: hidden;
    max-width: 210px;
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
