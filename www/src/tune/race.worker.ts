import { initSync, readTuning, TuneRace } from "../generated/sim_wasm_extras";
import type { Request } from "../state/errand.worker";
import { reply, serve } from "../state/serve";

/** Posts each step as it comes. The last reply is empty. */
function race(scenario: string, tuning: string): void {
  const race = new TuneRace(scenario, readTuning(scenario, tuning));
  for (let step = race.step(); step; step = race.step()) {
    reply({ progress: step.done / step.total, answer: step });
  }
  race.free();
}

addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | Request<string>>) => {
  if ("question" in data) serve(race, data.question);
  else initSync({ module: data });
});
