import { advise, compare, judgeFully, tryLuck } from "../generated/sim_wasm";
import { start, type Parts } from "./parts";
import { reply, serve } from "./serve";

const ERRANDS = {
  judgeFully,
  advise,
  compare,
  tryLuck: (scenario: string) => tryLuck(scenario, (progress: number) => reply({ progress })),
};

export type Errands = typeof ERRANDS;
export interface Request<Name = keyof Errands> {
  name: Name;
  /** The JSON of the errand's arguments. The parts of the simulator that it needs are sent first. */
  question: string;
}
export interface Reply<Answer> {
  progress?: number;
  answer?: Answer;
  failure?: string;
}

addEventListener("message", ({ data }: MessageEvent<Parts | Request>) => {
  if ("first" in data) {
    start(data);
    return;
  }
  serve(ERRANDS[data.name], data.question);
});
