import { initSync } from "../generated/sim_wasm";

/** The compiled simulator. Only the exports in sim-wasm/on-demand.txt need the rest. */
export interface Parts {
  first: WebAssembly.Module;
  rest?: WebAssembly.Module;
}

/** Makes the parts' exports callable on this thread. A running simulator keeps its state. */
export function start({ first, rest }: Parts): void {
  const running = initSync({ module: first });
  if (rest) new WebAssembly.Instance(rest, { first: { ...running } });
}
