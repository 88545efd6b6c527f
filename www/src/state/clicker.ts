import type { App } from "./app";

/** Takes a press of forward (1) or back (-1), and says whether it had a use for it. */
type Turn = (direction: 1 | -1) => boolean;

let follower: Turn | undefined;

/** Gives `turn` the first say on a presenter's clicker, until the returned function is called. */
export function followClicker(turn: Turn): () => void {
  follower = turn;
  return () => {
    if (follower === turn) follower = undefined;
  };
}

export function click({ session }: App, direction: 1 | -1): void {
  if (follower?.(direction)) return;
  session.playback.step((player) => (direction > 0 ? player.stepBatch() : player.stepBack()));
}
