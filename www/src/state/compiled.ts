import firstUrl from "../generated/sim_wasm_bg.wasm?url";
import restUrl from "../generated/sim_wasm_rest.wasm?url";
import { start, type Parts } from "./parts";

/** The simulator, compiled once. A worker that is sent it starts without a download or a compilation. */
export const compiled: Promise<Parts> = compile(firstUrl).then((first) => ({ first }));

let whole: Promise<Parts> | undefined;

/** Makes the on-demand exports callable on the page. After a failure, the next call tries again. */
export function loadRest(): Promise<Parts> {
  return (whole ??= fetchRest());
}

async function fetchRest(): Promise<Parts> {
  try {
    const parts = { ...(await compiled), rest: await compile(restUrl) };
    start(parts);
    return parts;
  } catch (cause) {
    whole = undefined;
    throw new Error("A part of the simulator did not download. Check the connection, and try again.", {
      cause,
    });
  }
}

function compile(url: string): Promise<WebAssembly.Module> {
  return WebAssembly.compileStreaming(fetch(url));
}
