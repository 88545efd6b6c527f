<script lang="ts">
  import type { Lesson } from "../generated/sim_wasm_extras";
  import { useApp } from "../state/app";
  import Icon from "../widgets/Icon.svelte";
  import type { ProgressStore } from "./progress.svelte";
  import Prose from "./Prose.svelte";

  interface Props {
    lessons: Lesson[];
    progress: ProgressStore;
    problem?: string;
    open: (id: string) => void;
  }

  let { lessons, progress, problem, open }: Props = $props();
  const { messages, session } = useApp();
  const solvedCount = $derived(lessons.filter(({ id }) => progress.of(id).solved).length);
  let heading: HTMLElement;

  $effect(() => {
    session.playback.pause();
    // The button that led here from a lesson has gone.
    if (document.activeElement === document.body) heading.focus();
  });

  function forget() {
    messages.notify("Your progress is forgotten.", { label: "Bring it back", accept: progress.forget() });
  }
</script>

<main class="stack">
  <h2 tabindex="-1" bind:this={heading}>Lessons</h2>
  <p class="lead">
    Each tests something that sounds true. Predict what will happen, watch it, and then try it yourself. They
    take a few minutes each, and you need not know Spark.
  </p>
  {#if problem}<p role="alert">{problem}</p>{/if}
  <ol>
    {#each lessons as { id, title, belief }, place (id)}
      {const { solved, answers } = $derived(progress.of(id))}
      <li>
        <button class={["card", { solved }]} onclick={() => open(id)}>
          <span class="number">{place + 1}</span>
          <span class="words">
            <b><Prose text={title} /></b>
            <q><Prose text={belief} /></q>
          </span>
          {#if solved}
            <span class="row state"><Icon name="stable" size={16} />Solved</span>
          {:else if answers.length > 0}
            <span class="state">Begun</span>
          {/if}
        </button>
      </li>
    {/each}
  </ol>
  <div class="row">
    <p>
      {solvedCount} of {lessons.length} solved.
      {progress.kept
        ? "Your progress is kept in this browser."
        : "This browser is not keeping your progress, so it lasts until you close the page."}
    </p>
    <button onclick={() => (messages.glossary = {})}>Glossary</button>
    <button onclick={forget}>Forget my progress</button>
  </div>
</main>

<style>
  main {
    max-width: 980px;
    margin: 0 auto;
    padding: clamp(8px, 3vw, 28px) var(--gap) 28px;
  }

  h2 {
    outline: 0;
    font-size: 24px;
    letter-spacing: -0.01em;
  }

  .lead {
    max-width: 64ch;
    font-size: 16px;
  }

  [role="alert"] {
    color: var(--unstable);
    font-weight: 600;
    overflow-wrap: anywhere;
  }

  ol {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 360px), 1fr));
    gap: var(--gap);
    margin: 8px 0;
    padding: 0;
    list-style: none;
  }

  .card {
    gap: 12px;
    width: 100%;
    height: 100%;
    padding: 12px 14px;
    text-align: left;
    white-space: normal;
  }

  .number {
    display: grid;
    flex: none;
    place-content: center;
    width: 34px;
    height: 34px;
    border-radius: 50%;
    background: var(--wash);
    color: var(--accent);
    font-weight: 700;
  }

  .words {
    display: grid;
    flex: 1;
  }

  b {
    font-size: 16px;
    font-weight: 600;
  }

  q,
  .state,
  div p {
    color: var(--muted);
  }

  .state {
    gap: 3px;
    font-size: 13px;
  }

  .solved .state {
    color: var(--stable);
    font-weight: 600;
  }

  div {
    flex-wrap: wrap;

    p {
      flex: 1 1 280px;
    }
  }
</style>
