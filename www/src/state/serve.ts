import type { Reply } from "./errand.worker";

export function reply(message: Reply<unknown>): void {
  postMessage(message);
}

/** In a worker: does an errand, and posts its answer or its failure. */
export function serve(run: (...given: string[]) => unknown, question: string): void {
  try {
    reply({ answer: run(...(JSON.parse(question) as string[])) });
  } catch (error) {
    reply({ failure: error instanceof Error ? error.message : String(error) });
  }
}
