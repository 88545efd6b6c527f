import type { Fit, FitAnswers, LogSummary } from "../generated/sim_wasm_extras";
import type { Reply } from "../state/errand.worker";
import { loadExtras } from "../state/extras";
import type { Order } from "./log.worker";
import LogWorker from "./log.worker?worker";

/** A log in a Web Worker of its own, so that giving up on one leaves another as it was. */
export class Log {
  readonly #worker = new LogWorker();
  /** Rejects once the worker is gone. */
  readonly #end = Promise.withResolvers<never>();
  /** The worker's replies do not say what they answer, so it gets one order at a time. */
  #latest: Promise<unknown> = Promise.resolve();

  constructor() {
    this.#end.promise.catch(() => undefined);
    this.#worker.onerror = ({ message }) =>
      this.#end.reject(new Error(message || "Its script did not load."));
  }

  async read(files: File[], onprogress: (share: number) => void): Promise<LogSummary> {
    await this.#ask({ module: await loadExtras() });
    return this.#ask({ read: files }, onprogress);
  }

  addSettings(files: File[]): Promise<LogSummary> {
    return this.#ask({ addSettings: files });
  }

  fit(run: number, answers: FitAnswers): Promise<Fit> {
    return this.#ask({ fit: run, answers });
  }

  close(): void {
    this.#worker.terminate();
    this.#end.reject(new Error("The log was closed."));
  }

  #ask<Answer>(order: Order, onprogress?: (share: number) => void): Promise<Answer> {
    const send = () =>
      new Promise<Answer>((resolve, reject) => {
        this.#worker.onmessage = ({ data }: MessageEvent<Reply<Answer>>) => {
          if (data.progress !== undefined) onprogress?.(data.progress);
          else if (data.failure !== undefined) reject(new Error(data.failure));
          else resolve(data.answer as Answer);
        };
        this.#worker.postMessage(order);
      });
    return (this.#latest = Promise.race([this.#latest.then(send, send), this.#end.promise]));
  }
}
