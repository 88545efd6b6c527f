import { tuneMethods, type TuneMethod, type TuneMethodInfo } from "../generated/sim_wasm_extras";

interface Look {
  colour: string;
  /** An SVG path about the origin. Shapes and dashes tell the tuners apart where colour does not. */
  shape: string;
  dashes?: string;
}

const REFERENCE: Look = { colour: "var(--muted)", shape: "M-5 -1H5V1H-5z" };

export const LOOKS: Record<TuneMethod, Look> = {
  spsa: { colour: "var(--spsa)", shape: "M-4.5 0a4.5 4.5 0 109 0a4.5 4.5 0 10-9 0z" },
  bayes: { colour: "var(--bayes)", shape: "M-4 -4H4V4H-4z", dashes: "5 3" },
  "fixed-point": { colour: "var(--fixed-point)", shape: "M0 -5.5L5.2 4H-5.2z", dashes: "2 2.5" },
  untouched: REFERENCE,
  backpressure: REFERENCE,
  grid: REFERENCE,
};

export const STAR = "M0 -9L2.3 -3.1L8.6 -2.8L3.7 1.2L5.3 7.3L0 3.9L-5.3 7.3L-3.7 1.2L-8.6 -2.8L-2.3 -3.1z";
export const CROSS = "M-1.5 -7H1.5V-1.5H7V1.5H1.5V7H-1.5V1.5H-7V-1.5H-1.5z";

let methods: TuneMethodInfo[] | undefined;

/** Not a constant: this script may arrive before the simulator's module does. */
export function allMethods(): TuneMethodInfo[] {
  return (methods ??= tuneMethods());
}

export function titleOf(method: TuneMethod): string {
  return allMethods().find(({ id }) => id === method)?.title ?? method;
}
