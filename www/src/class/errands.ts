import { courier, Inquiry } from "../state/errand.svelte";
import { loadExtras } from "../state/extras";
import type { ClassErrands } from "./class.worker";
import ClassWorker from "./class.worker?worker";

const send = courier(ClassWorker, loadExtras);

/** An inquiry to the second module. */
export function classErrand<Name extends keyof ClassErrands>(
  name: Name,
  ask: () => Parameters<ClassErrands[Name]> | undefined,
): Inquiry<ReturnType<ClassErrands[Name]>> {
  return new Inquiry(name, ask, send);
}
