<!-- @component A canvas that fills its parent, and is drawn whenever the playback has something new. -->
<script lang="ts">
  import { MediaQuery } from "svelte/reactivity";
  import { useApp } from "../state/app";
  import { pixelRatio } from "../state/scale.svelte";

  interface Props {
    label: string;
    description: string;
    draw: (canvas: HTMLCanvasElement, width: number, height: number, pixelRatio: number) => void;
  }

  let { label, description, draw }: Props = $props();
  const { playback } = useApp().session;
  const dark = new MediaQuery("prefers-color-scheme: dark");
  const id = $props.id();

  let canvas: HTMLCanvasElement;
  let width = $state(0);
  let height = $state(0);

  $effect(() => {
    if (width === 0 || height === 0) return;
    const size = [width, height, pixelRatio()] as const;
    playback.player.setTheme(dark.current);
    return playback.onFrame(() => draw(canvas, ...size));
  });
</script>

<div role="img" aria-label={label} aria-describedby={id} bind:clientWidth={width} bind:clientHeight={height}>
  <!-- Whole pixels: stretched over a fractional grid cell, it would blur. -->
  <canvas bind:this={canvas} style:width="{width}px" style:height="{height}px"></canvas>
  <p {id} hidden>{description}</p>
</div>

<style>
  div {
    position: relative;
    overflow: hidden;
    height: 100%;
  }

  canvas {
    position: absolute;
  }
</style>
