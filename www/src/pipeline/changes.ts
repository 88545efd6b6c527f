// Changes to a drawing. Each gives a new flow; whether that makes sense is for Rust's check to say.

import type { Flow, FlowEdge, FlowNode } from "../generated/sim_wasm_extras";
import { componentOf } from "./catalogue";

export function byId<T extends { id: string }>(nodes: T[]): ReadonlyMap<string, T> {
  return new Map(nodes.map((node) => [node.id, node]));
}

export function edgeKey({ from, to, port }: FlowEdge): string {
  return JSON.stringify([from, to, port ?? ""]);
}

export function withNode(flow: Flow, id: string, change: Partial<FlowNode>): Flow {
  return { ...flow, nodes: flow.nodes.map((node) => (node.id === id ? { ...node, ...change } : node)) };
}

export function renamed(flow: Flow, id: string, name: string): Flow {
  const rename = (end: string) => (end === id ? name : end);
  const edges = flow.edges.map((edge) => ({ ...edge, from: rename(edge.from), to: rename(edge.to) }));
  return { ...withNode(flow, id, { id: name }), edges };
}

export function without(flow: Flow, ids: string[], edges: FlowEdge[]): Flow {
  const gone = edges.map(edgeKey);
  return {
    ...flow,
    nodes: flow.nodes.filter(({ id }) => !ids.includes(id)),
    edges: flow.edges.filter(
      (edge) => !ids.includes(edge.from) && !ids.includes(edge.to) && !gone.includes(edgeKey(edge)),
    ),
  };
}

function portsOf(flow: Flow, id: string) {
  return componentOf(flow.nodes.find((node) => node.id === id)?.type ?? "")?.ports ?? [];
}

/** An edge need not name a node's only port. */
export function portOf(flow: Flow, { to, port }: FlowEdge): string | undefined {
  const ports = portsOf(flow, to);
  return port ?? (ports.length === 1 ? ports[0]?.name : undefined);
}

export function edgesInto(flow: Flow, id: string, port: string): FlowEdge[] {
  return flow.edges.filter((edge) => edge.to === id && portOf(flow, edge) === port);
}

/** A port that takes one edge lets go of the one it had. */
export function connected(flow: Flow, from: string, to: string, port: string): Flow {
  const ports = portsOf(flow, to);
  const many = ports.find(({ name }) => name === port)?.many;
  const replaced = edgesInto(flow, to, port).filter((edge) => !many || edge.from === from);
  const edge = ports.length > 1 ? { from, to, port } : { from, to };
  return { ...flow, edges: [...without(flow, [], replaced).edges, edge] };
}
