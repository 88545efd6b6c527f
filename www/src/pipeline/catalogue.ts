import {
  flowCatalogue,
  type FlowAbstraction,
  type FlowCategory,
  type FlowComponent,
} from "../generated/sim_wasm_extras";

export const CATEGORIES: Record<FlowCategory, string> = {
  input: "Input",
  transformation: "Transformation",
  bridge: "Bridge",
  action: "Action",
  executor: "Executor",
};

/** Each also has a colour, in the custom property of its name. */
export const ABSTRACTIONS: Record<FlowAbstraction, { label: string; short: string }> = {
  dataFrame: { label: "DataFrame", short: "DF" },
  dStream: { label: "DStream", short: "DS" },
  streamingDataFrame: { label: "Streaming DataFrame", short: "SDF" },
};

/** The type of the data that a drag from the palette carries. */
export const DRAGGED = "application/x-flow-component";

let components: FlowComponent[] | undefined;

export function catalogue(): FlowComponent[] {
  return (components ??= flowCatalogue());
}

export function componentOf(type: string): FlowComponent | undefined {
  return catalogue().find((component) => component.type === type);
}

export function hasOutput(type: string): boolean {
  return componentOf(type)?.category !== "executor";
}

export function colourOf(abstraction: FlowAbstraction | undefined): string {
  return `var(--${abstraction ?? "muted"})`;
}
