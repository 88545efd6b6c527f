import { untrack } from "svelte";
import type { TuneMap, TuneRun, TuneStep, TuneTable } from "../generated/sim_wasm_extras";
import { courier } from "../state/errand.svelte";
import type { Reply } from "../state/errand.worker";
import { loadExtras } from "../state/extras";
import RaceWorker from "./race.worker?worker";

const send = courier(RaceWorker, loadExtras);

interface Results {
  question: string;
  stage: "running" | "stopped" | "failed" | "finished";
  /** From 0 to 1. */
  progress: number;
  map?: TuneMap;
  /** Of the first seed. */
  runs: TuneRun[];
  table?: TuneTable;
  failure?: string;
}

/** It outlives the view, so that coming Back from a result does not run the race again. */
let latest = $state.raw<Results>();

/** The race of the scenario and request on show, in a Web Worker, and never that of earlier ones. */
export class Race {
  readonly #ask: () => [scenario: string, tuning: string];
  readonly question: string = $derived.by(() => JSON.stringify(this.#ask()));
  readonly results: Results = $derived(latest?.question === this.question ? latest : begin(this.question));
  #cancel?: () => void;

  constructor(ask: () => [scenario: string, tuning: string]) {
    this.#ask = ask;
    $effect(() => {
      const { question } = this;
      untrack(() => {
        if (latest?.question !== question || latest.stage !== "finished") this.start();
      });
      return () => this.#cancel?.();
    });
  }

  start(): void {
    const { question } = this;
    let results = (latest = begin(question));
    this.#cancel?.();
    this.#cancel = send<TuneStep>({ name: "race", question }, (reply) => {
      latest = results = advance(results, reply);
    });
  }

  /** What has come so far stays on show. */
  stop(): void {
    this.#cancel?.();
    latest = { ...this.results, stage: "stopped" };
  }
}

function begin(question: string): Results {
  return { question, stage: "running", progress: 0, runs: [] };
}

function advance(results: Results, { answer: step, progress = 1, failure }: Reply<TuneStep>): Results {
  if (failure !== undefined) return { ...results, stage: "failed", failure };
  if (!step) return { ...results, stage: "finished", progress };
  return {
    ...results,
    progress,
    map: step.map ?? results.map,
    runs: step.run ? [...results.runs, step.run] : results.runs,
    table: step.table ?? results.table,
  };
}
