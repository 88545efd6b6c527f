import init, { judgeFully } from "../generated/sim_wasm";

addEventListener("message", ({ data: scenario }: MessageEvent<string>) => {
  // A rejected promise does not reach the page by itself; a reported error does.
  init()
    .then(() => postMessage(judgeFully(scenario)))
    .catch(reportError);
});
