import type { TuneSetting } from "../generated/sim_wasm_extras";

/** Leading digits of round values, from fine to coarse. */
const LADDERS = [[1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8], [1, 1.5, 2, 3, 5, 7], [1, 2, 5], [1, 3], [1]];
const EVEN_STEPS = [1, 2, 5, 10, 20, 50];

/** At most `most` round values from `low` to `high`, about evenly spread on a logarithmic axis. */
export function roundValues(low: number, high: number, most: number): number[] {
  let values: number[] = [];
  for (const ladder of LADDERS) {
    values = [];
    for (let power = -6; power < 10; power++)
      values.push(...ladder.map((digit) => Number(`${digit}e${power}`)));
    values = values.filter((value) => value >= low && value <= high);
    if (values.length <= most) break;
  }
  return values.length > 0 ? thinned(values, most) : [low];
}

/** Every second or third item, if need be, to leave at most `most`. */
export function thinned<Item>(items: Item[], most: number): Item[] {
  const stride = Math.ceil(items.length / Math.max(most, 1));
  return items.filter((_, index) => index % stride === 0);
}

/** Round values from 0 to `high`, evenly spaced. */
export function evenValues(high: number, most: number): number[] {
  const decade = 10 ** Math.floor(Math.log10(high / most));
  const step = decade * (EVEN_STEPS.find((each) => high / (each * decade) <= most) ?? 1);
  return Array.from({ length: Math.floor(high / step) + 1 }, (_, index) => index * step);
}

/** Where `value` lies, from 0 to 1, across cells of equal size whose middles are at `middles`. */
export function shareAcross(middles: number[], value: number): number {
  const above = middles.findIndex((middle) => middle >= value);
  const [low, high] = [middles[above - 1], middles[above]];
  let place = above < 0 ? middles.length - 1 : above;
  if (low !== undefined && high !== undefined) place -= Math.log(high / value) / Math.log(high / low);
  return (place + 0.5) / middles.length;
}

export function figure(value: number): string {
  return value.toLocaleString("en", { maximumSignificantDigits: 3 });
}

/** Keeps each number on the line of its unit. */
export function unbroken(text: string): string {
  return text.replace(/(\d) (s|ms|min|h)\b/g, "$1\u00a0$2");
}

export function settingText({ bi, workers }: TuneSetting): string {
  return `${figure(bi)} s, ${workers} ${workers === 1 ? "worker" : "workers"}`;
}
