import { advise, compare, judgeFully, tryLuck } from "../generated/sim_wasm";
import { start, type Parts } from "./parts";

const ERRANDS = {
  judgeFully,
  advise,
  compare,
  tryLuck: (scenario: string) => tryLuck(scenario, (progress: number) => reply({ progress })),
};

export type Errands = typeof ERRANDS;
export interface Request {
  name: keyof Errands;
  /** The JSON of the errand's arguments. The parts of the simulator that it needs are sent first. */
  question: string;
}
export interface Reply<Answer> {
  progress?: number;
  answer?: Answer;
  failure?: string;
}

function reply(message: Reply<unknown>): void {
  postMessage(message);
}

addEventListener("message", ({ data }: MessageEvent<Parts | Request>) => {
  if ("first" in data) {
    start(data);
    return;
  }
  const run: (...given: string[]) => unknown = ERRANDS[data.name];
  try {
    reply({ answer: run(...(JSON.parse(data.question) as string[])) });
  } catch (error) {
    reply({ failure: error instanceof Error ? error.message : String(error) });
  }
});
