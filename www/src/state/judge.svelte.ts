import { judgeQuickly, type Judgement } from "../generated/sim_wasm";
import JudgeWorker from "./judge.worker?worker";
import type { Messages } from "./messages.svelte";

/** A slider on the move would otherwise start a worker at every notch. */
const SETTLE_MS = 120;

/** The verdict on the current scenario, and never on an earlier one. */
export class Judge {
  readonly #scenario: () => string;
  readonly #quick: Judgement = $derived.by(() => judgeQuickly(this.#scenario()));
  #full = $state.raw<{ scenario: string; judgement: Judgement }>();

  /** Undefined while a worker is still checking. */
  readonly judgement: Judgement | undefined = $derived.by(() => {
    if (this.#quick.settled) return this.#quick;
    return this.#full?.scenario === this.#scenario() ? this.#full.judgement : undefined;
  });

  constructor(scenario: () => string, messages: Messages) {
    this.#scenario = scenario;
    $effect(() => {
      if (!this.judgement) return this.#checkInWorker(scenario(), messages);
    });
  }

  /** The load is known roughly even while the verdict is not. */
  get load(): number | undefined {
    return (this.judgement ?? this.#quick).load ?? undefined;
  }

  /** Returns a function that cancels the check. */
  #checkInWorker(scenario: string, messages: Messages): () => void {
    let worker: Worker | undefined;
    const timer = setTimeout(() => {
      worker = new JudgeWorker();
      worker.onmessage = ({ data }: MessageEvent<Judgement>) => (this.#full = { scenario, judgement: data });
      worker.onerror = (event) => {
        messages.fail("The longer check of the verdict failed", event.message || "Its script did not load.");
        this.#full = { scenario, judgement: this.#quick };
      };
      worker.postMessage(scenario);
    }, SETTLE_MS);
    return () => {
      clearTimeout(timer);
      worker?.terminate();
    };
  }
}
