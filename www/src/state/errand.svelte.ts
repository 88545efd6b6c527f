import { compiled, loadRest } from "./compiled";
import type { Errands, Reply, Request } from "./errand.worker";
import ErrandWorker from "./errand.worker?worker";
import { messageOf } from "./messages.svelte";

/** A slider on the move would otherwise start and stop a worker at every notch. */
const SETTLE_MS = 120;
const ON_DEMAND: (keyof Errands)[] = ["compare", "tryLuck"];

/** A worker that is ready for the next errand. */
let spare: Worker | undefined;

function startWorker(): Worker {
  const worker = new ErrandWorker();
  worker.addEventListener("error", () => {
    if (spare === worker) spare = undefined;
  });
  void compiled.then((parts) => worker.postMessage(parts));
  return worker;
}

/** Returns a function that cancels the errand, after which `hear` is not called. */
function send<Answer>(request: Request, hear: (reply: Reply<Answer>) => void): () => void {
  const worker = spare ?? startWorker();
  spare = undefined;
  const listening = new AbortController();
  const { signal } = listening;

  function receive(reply: Reply<Answer>) {
    if (reply.progress === undefined) {
      listening.abort();
      // A failure may have left the simulator's memory in any state.
      if (spare || reply.failure !== undefined) worker.terminate();
      else spare = worker;
    }
    hear(reply);
  }

  worker.addEventListener("message", ({ data }: MessageEvent<Reply<Answer>>) => receive(data), { signal });
  worker.addEventListener(
    "error",
    (event) => receive({ failure: event.message || "Its script did not load." }),
    {
      signal,
    },
  );
  (ON_DEMAND.includes(request.name) ? loadRest() : compiled).then(
    (parts) => {
      worker.postMessage(parts);
      worker.postMessage(request);
    },
    (error: unknown) => {
      if (!signal.aborted) receive({ failure: messageOf(error) });
    },
  );
  return () => {
    if (signal.aborted) return;
    listening.abort();
    // Nothing else interrupts WebAssembly.
    worker.terminate();
    spare ??= startWorker();
  };
}

/** Slow work in a Web Worker. It tells of the current question only, and drops the work on any other. */
export class Errand<Name extends keyof Errands> {
  readonly #ask: () => Parameters<Errands[Name]> | undefined;
  readonly #question: string | undefined = $derived.by(() => {
    const given = this.#ask();
    return given && JSON.stringify(given);
  });
  #latest = $state.raw<{ question: string; reply: Reply<ReturnType<Errands[Name]>> }>();
  readonly #reply = $derived(this.#latest?.question === this.#question ? this.#latest?.reply : undefined);

  readonly answer = $derived(this.#reply?.answer);
  readonly failure = $derived(this.#reply?.failure);
  /** From 0 to 1, for an errand that reports it. */
  readonly progress = $derived(this.#reply?.progress ?? 0);
  readonly #over = $derived(this.answer !== undefined || this.failure !== undefined);

  /** `ask` gives the errand's arguments, or nothing while no answer is wanted. */
  constructor(name: Name, ask: () => Parameters<Errands[Name]> | undefined) {
    this.#ask = ask;
    $effect(() => {
      const question = this.#question;
      if (question === undefined || this.#over) return;
      let cancel: (() => void) | undefined;
      const timer = setTimeout(() => {
        cancel = send<ReturnType<Errands[Name]>>(
          { name, question },
          (reply) => (this.#latest = { question, reply }),
        );
      }, SETTLE_MS);
      return () => {
        clearTimeout(timer);
        cancel?.();
      };
    });
  }
}
