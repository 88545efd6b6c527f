import { courier, Errand } from "../state/errand.svelte";
import { loadExtras } from "../state/extras";
import type { ClassErrands } from "./class.worker";
import ClassWorker from "./class.worker?worker";

const send = courier(ClassWorker, loadExtras);

/** An `Errand` for the second module. */
export function classErrand<Name extends keyof ClassErrands>(
  name: Name,
  ask: () => Parameters<ClassErrands[Name]> | undefined,
): Errand<Name, ClassErrands> {
  return new Errand<Name, ClassErrands>(name, ask, send);
}
