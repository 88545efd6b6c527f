import { workOutCells, type Chunk } from "../generated/sim_wasm";
import { start, type Parts } from "../state/parts";

export interface Order {
  scenario: string;
  chunk: Chunk;
}

export interface Answer {
  cells: unknown;
  milliseconds: number;
}

addEventListener("message", ({ data }: MessageEvent<Parts | Order>) => {
  if ("first" in data) {
    start(data);
    return;
  }
  const began = performance.now();
  const cells = workOutCells(data.scenario, data.chunk.paths, new Float64Array(data.chunk.values));
  postMessage({ cells, milliseconds: performance.now() - began } satisfies Answer);
});
