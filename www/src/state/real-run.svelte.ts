import { loadRest } from "./compiled";
import type { Messages } from "./messages.svelte";
import type { Session } from "./session.svelte";

/** Draws what real Spark did over a scenario that replays a recording. */
export class RealRun {
  /** Each column's error, once the recording has arrived. */
  errors = $state<string>();

  constructor(session: Session, messages: Messages) {
    $effect(() => {
      const { scenario, form, playback } = session;
      if (!form.replays) return;
      const preset = form.replays;
      let current = true;
      Promise.all([import("./recordings"), loadRest()])
        .then(([{ batchesOf }]) => {
          if (!current) return;
          playback.look((player) => (this.errors = player.showRecording(scenario, batchesOf(preset))));
        })
        .catch((error: unknown) => messages.fail("The recording did not load", error));
      return () => {
        current = false;
        this.errors = undefined;
      };
    });
  }
}
