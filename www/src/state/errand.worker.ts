import { advise, compare, initSync, judgeFully, tryLuck } from "../generated/sim_wasm";

const ERRANDS = {
  judgeFully,
  advise,
  compare,
  tryLuck: (scenario: string) => tryLuck(scenario, (progress: number) => reply({ progress })),
};

export type Errands = typeof ERRANDS;
/** The compiled simulator comes first. `question` is the JSON of the errand's arguments. */
export type Request = WebAssembly.Module | { name: keyof Errands; question: string };
export interface Reply<Answer> {
  progress?: number;
  answer?: Answer;
  failure?: string;
}

function reply(message: Reply<unknown>): void {
  postMessage(message);
}

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  if (!("question" in data)) {
    initSync({ module: data });
    return;
  }
  const run: (...given: string[]) => unknown = ERRANDS[data.name];
  try {
    reply({ answer: run(...(JSON.parse(data.question) as string[])) });
  } catch (error) {
    reply({ failure: error instanceof Error ? error.message : String(error) });
  }
});
