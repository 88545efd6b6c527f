import { checkGoal, initSync } from "../generated/sim_wasm_extras";
import type { Request } from "../state/errand.worker";
import { serve } from "../state/serve";

const ERRANDS = {
  checkGoal,
};

export type ClassErrands = typeof ERRANDS;

addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | Request<keyof ClassErrands>>) => {
  if ("question" in data) serve(ERRANDS[data.name], data.question);
  else initSync({ module: data });
});
