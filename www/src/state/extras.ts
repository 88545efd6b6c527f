import { initSync } from "../generated/sim_wasm_extras";
import url from "../generated/sim_wasm_extras_bg.wasm?url";

let extras: Promise<WebAssembly.Module> | undefined;

/** Makes the second module's exports callable on the page. After a failure, the next call tries again. */
export function loadExtras(): Promise<WebAssembly.Module> {
  return (extras ??= fetchExtras());
}

async function fetchExtras(): Promise<WebAssembly.Module> {
  try {
    const module = await WebAssembly.compileStreaming(fetch(url));
    initSync({ module });
    return module;
  } catch (cause) {
    extras = undefined;
    throw new Error("A part of the simulator did not download. Check the connection, and try again.", {
      cause,
    });
  }
}
