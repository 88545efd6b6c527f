import type { FigureText } from "../generated/sim_wasm";
import type { TuneMap, TuneRun } from "../generated/sim_wasm_extras";
import { titleOf } from "./methods";
import { figure, settingText } from "./scales";

export function mapSummary({ cells, start, optimum }: TuneMap): string {
  const kept = cells.filter(({ keepsUp }) => keepsUp).length;
  const best =
    optimum && `The optimum is at ${settingText(optimum)}: latency ${figure(optimum.latency ?? 0)} s.`;
  return `${kept} of ${cells.length} settings keep up. The start is at ${settingText(start)}. ${best ?? ""}`;
}

/** A page for each number of workers. */
export function mapText(map: TuneMap, page = 0): FigureText {
  const cells = map.cells.slice(page * map.bi.length, (page + 1) * map.bi.length);
  return {
    summaries: [["Latency map", mapSummary(map)]],
    caption: "Each setting, judged by a run of its own",
    columns: ["Setting", "Latency"],
    rows: cells.map((cell) => [
      settingText(cell),
      cell.latency === null ? "unstable" : `${figure(cell.latency)} s`,
    ]),
    page,
    last: map.workers.length - 1,
  };
}

export function runText({ method, message, measurements }: TuneRun): FigureText {
  return {
    summaries: [[titleOf(method), message]],
    caption: "Its measurements, in order",
    columns: ["From", "Purpose", "Setting", "Processing time", "Latency", "Keeps up"],
    rows: measurements.map((each) => [
      `${Math.round(each.from).toLocaleString("en")} s`,
      each.role,
      settingText(each),
      `${figure(each.processingTime)} s`,
      `${figure(each.latency)} s`,
      each.keepsUp ? "yes" : "no",
    ]),
    page: 0,
    last: 0,
  };
}
