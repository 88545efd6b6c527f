<!-- @component The frame of a view: the controls, the verdict, and the view's own parts around them. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import ControlPanel from "../controls/ControlPanel.svelte";
  import { useApp } from "../state/app";
  import Verdict from "./Verdict.svelte";
  import Watch from "./Watch.svelte";

  interface Props {
    /** The main picture. On a phone it stays in view, with the verdict, while the controls scroll. */
    figure: Snippet;
    toolbar: Snippet;
    below: Snippet;
    /** Takes the place of the controls. */
    panel?: Snippet;
    /** Takes the place of everything else. */
    cover?: Snippet;
  }

  let { figure, toolbar, below, panel, cover }: Props = $props();
  const { session } = useApp();
  const { origin } = $derived(session.form);
</script>

<main class={{ panelled: panel }}>
  {#if cover}
    {@render cover()}
  {:else}
    {#if origin && !session.guided}<div class="watch stack"><Watch {origin} /></div>{/if}
    <div class="figure card"><Verdict />{@render figure()}</div>
    <div class="toolbar card">{@render toolbar()}</div>
  {/if}
  {#if panel}
    <div class="controls card">{@render panel()}</div>
  {:else}
    <section class="controls card" aria-label="Settings"><ControlPanel /></section>
  {/if}
  {#if !cover}<div class="below">{@render below()}</div>{/if}
</main>

<style>
  main {
    --height: calc(100dvh - var(--header) - var(--gap));
    display: grid;
    grid-template:
      "controls watch" auto
      "controls figure" 1fr
      "controls toolbar" auto
      "controls below" auto / var(--sidebar) minmax(0, 1fr);
    column-gap: var(--gap);
    min-height: var(--height);
    margin: 0 var(--gap) var(--gap);

    &.panelled {
      --sidebar: clamp(324px, 31vw, 620px);
    }

    &:has(:global([data-wide])) {
      --sidebar: clamp(324px, 42vw, 620px);
    }

    /* What is too tall for the window goes below its edge, rather than squeezing the figure. */
    @media (width >= 760px) {
      &:has(:global([data-tall])) {
        --least-figure: max(210px, 46dvh);
      }
    }
  }

  .watch {
    grid-area: watch;
    gap: 4px;
    padding: 0 4px 8px;
    font-size: 13px;
  }

  .figure {
    display: grid;
    grid-area: figure;
    grid-template: auto minmax(var(--least-figure, 210px), 1fr) / minmax(0, 1fr);
    z-index: 1;
    border-bottom: 0;
    border-radius: 10px 10px 0 0;
    container-type: inline-size;
  }

  .toolbar {
    grid-area: toolbar;
    border-radius: 0 0 10px 10px;
    container-type: inline-size;
  }

  .controls {
    position: sticky;
    top: var(--gap);
    grid-area: controls;
    height: var(--height);
    overflow-y: auto;
    scrollbar-width: thin;
  }

  .below {
    grid-area: below;
    margin-top: var(--gap);
    container-type: inline-size;
  }

  @media (width < 760px) {
    main {
      display: block;
    }

    .figure {
      position: sticky;
      top: 0;
      min-height: var(--pinned);
      box-shadow: 0 1px 0 var(--line);
    }

    .controls {
      position: relative;
      top: 0;
      height: auto;
      margin-top: var(--gap);
    }

    :global(html) {
      --pinned: clamp(320px, 44svh, 400px);
      scroll-padding-top: var(--pinned);
    }
  }
</style>
