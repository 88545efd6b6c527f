import { initSync, LogReader, type FitAnswers, type JobLog } from "../generated/sim_wasm_extras";
import { reply } from "../state/serve";

/** Large enough that waiting for a piece costs little beside reading it. */
const PIECE_BYTES = 4 << 20;

export type Order =
  | { module: WebAssembly.Module }
  | { read: File[] }
  | { addSettings: File[] }
  | { fit: number; answers: FitAnswers };

let log: JobLog;

async function read(files: File[]): Promise<JobLog> {
  const reader = new LogReader();
  const total = files.reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  for (const file of files) {
    reader.startFile(file.name);
    for (let at = 0; at < file.size; at += PIECE_BYTES) {
      const piece = new Uint8Array(await file.slice(at, at + PIECE_BYTES).arrayBuffer());
      reader.push(piece);
      reply({ progress: (done += piece.length) / total });
    }
  }
  return reader.finish();
}

async function obey(order: Order): Promise<unknown> {
  if ("module" in order) return void initSync(order);
  if ("fit" in order) return log.fit(order.fit, order.answers);
  if ("read" in order) log = await read(order.read);
  else log.addSettings(await read(order.addSettings));
  return log.summary();
}

addEventListener("message", ({ data }: MessageEvent<Order>) => {
  obey(data).then(
    (answer) => reply({ answer }),
    (error: unknown) => reply({ failure: error instanceof Error ? error.message : String(error) }),
  );
});
