<script lang="ts">
  import { useApp } from "../state/app";
  import { loadExtras } from "../state/extras";
  import { guide } from "../state/guide.svelte";
  import { messageOf } from "../state/messages.svelte";
  import Lessons from "./Lessons.svelte";

  const outer = useApp();
  guide(outer);
  let loading = $state.raw(loadExtras());
</script>

{#await loading}
  <main><p>Loading the lessons…</p></main>
{:then}
  <Lessons outer={outer.session} />
{:catch error}
  <main>
    <p role="alert">{messageOf(error)}</p>
    <button onclick={() => (loading = loadExtras())}>Try again</button>
  </main>
{/await}

<style>
  main {
    display: grid;
    gap: 12px;
    justify-items: center;
    padding: 15vh 20px;
    color: var(--muted);
  }
</style>
