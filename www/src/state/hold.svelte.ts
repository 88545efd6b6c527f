import { onDestroy } from "svelte";
import type { Playback } from "./playback.svelte";

/** For a view that hides the run: it waits, and leaves the processor free, until the calling component goes. */
export function holdPlayback(playback: Playback): void {
  let wasPlaying = false;
  $effect(() => {
    if (!playback.playing) return;
    wasPlaying = true;
    playback.pause();
  });
  onDestroy(() => queueMicrotask(() => wasPlaying && !playback.playing && playback.toggle()));
}
