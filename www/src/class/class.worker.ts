import {
  checkChallenge,
  checkGoal,
  gradeList,
  markPrediction,
  reviewExercise,
  initSync,
} from "../generated/sim_wasm_extras";
import type { Request } from "../state/errand.worker";
import { reply, serve } from "../state/serve";

const ERRANDS = {
  checkChallenge,
  checkGoal,
  markPrediction,
  reviewExercise,
  gradeList: (list: string, ownLink: string) => gradeList(list, ownLink, (progress) => reply({ progress })),
};

export type ClassErrands = typeof ERRANDS;

addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | Request<keyof ClassErrands>>) => {
  if ("question" in data) serve(ERRANDS[data.name], data.question);
  else initSync({ module: data });
});
