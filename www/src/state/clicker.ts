import type { App } from "./app";

/** Takes a press of forward (1) or back (-1), and says whether it had a use for it. */
type Turn = (direction: 1 | -1) => boolean;

let follower: Turn | undefined;
/** The times from which forward was pressed. */
let stops: number[] = [];

/** Gives `turn` the first say on a presenter's clicker, until the returned function is called. */
export function followClicker(turn: Turn): () => void {
  follower = turn;
  return () => {
    if (follower === turn) follower = undefined;
  };
}

/** Forward steps one batch. Back undoes that, and with nothing to undo steps back one event. */
export function click({ session: { playback } }: App, direction: 1 | -1): void {
  if (follower?.(direction)) return;
  stops = stops.filter((time) => time < playback.time);
  if (direction > 0) {
    stops.push(playback.time);
    playback.step((player) => player.stepBatch());
    return;
  }
  const stop = stops.at(-1);
  playback.step((player) => (stop === undefined ? player.stepBack() : playback.seek(stop)));
}
