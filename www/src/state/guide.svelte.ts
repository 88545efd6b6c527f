import { onMount } from "svelte";
import { setApp, type App } from "./app";
import { Judge } from "./judge.svelte";
import { Session } from "./session.svelte";

/**
 * Gives the calling component's children a guided session of their own.
 * The user's scenario, undo history and clock wait in `outer` until the component goes.
 */
export function guide(outer: App): App {
  const { messages, session: waiting } = outer;
  const session = new Session(messages, { guided: true });
  const app = setApp({ messages, session, judge: new Judge(() => session.scenario, messages) });

  onMount(() => {
    const wasPlaying = waiting.playback.playing;
    waiting.playback.pause();
    waiting.guest = app;
    return () => {
      session.playback.pause();
      if (waiting.guest === app) waiting.guest = undefined;
      if (wasPlaying && !waiting.playback.playing) waiting.playback.toggle();
    };
  });
  return app;
}
