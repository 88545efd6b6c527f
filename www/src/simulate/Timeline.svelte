<script lang="ts">
  import type { BatchDetails } from "../generated/sim_wasm";
  import { useApp } from "../state/app";
  import BatchCard from "./BatchCard.svelte";
  import { gestures, type Point } from "./gestures";
  import LiveCanvas from "./LiveCanvas.svelte";

  const { playback } = useApp().session;
  const { player } = playback;

  let pointer = $state.raw<Point>();
  let details = $state.raw<BatchDetails>();

  const handleGestures = gestures({
    pan: (pixels) => playback.look(() => player.pan(pixels)),
    zoom: (factor, x) => playback.look(() => player.zoom(factor, x)),
    point: (at) => {
      if (at === pointer) return;
      pointer = at;
      playback.look(() => player.clearPointer());
    },
  });

  function draw(canvas: HTMLCanvasElement, width: number, height: number, pixelRatio: number) {
    // On every frame, because the batches move under a pointer that rests.
    details = pointer && player.pointAt(pointer.x, pointer.y);
    player.drawTimeline(canvas, width, height, pixelRatio);
  }
</script>

<div class="timeline" bind:clientWidth={playback.timelineWidth} {@attach handleGestures}>
  <LiveCanvas label="Timeline" description={playback.status.description} {draw} />
  {#if pointer && details}<BatchCard {details} at={pointer} room={playback.timelineWidth} />{/if}
</div>

<style>
  .timeline {
    position: relative;
    margin: 4px 6px 2px;
    cursor: grab;
    touch-action: pan-y;
    user-select: none;

    @container (width < 340px) {
      margin-inline: 0;
    }

    &:active {
      cursor: grabbing;
    }
  }
</style>
