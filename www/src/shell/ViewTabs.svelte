<script lang="ts">
  import { useApp } from "../state/app";

  /** The link leaves the first view unnamed. */
  const VIEWS = [
    { view: undefined, label: "Simulate", help: "Watch one run" },
    { view: "map", label: "Map", help: "See which settings keep up" },
  ];

  const { session } = useApp();
  const shown = $derived(VIEWS.find(({ view }) => view === session.keys.view) ?? VIEWS[0]);
</script>

<nav aria-label="Views">
  {#each VIEWS as tab (tab.label)}
    <button
      title={tab.help}
      aria-current={tab === shown ? "page" : undefined}
      onclick={() => tab === shown || session.setKeys({ view: tab.view })}
    >
      {tab.label}
    </button>
  {/each}
</nav>

<style>
  nav {
    display: flex;
    padding: 2px;
    border-radius: 8px;
    background: var(--line);
  }

  button {
    flex: 1 1 auto;
    min-height: 28px;
    padding: 0 14px;
    border: 0;
    background: none;

    &[aria-current] {
      background: var(--card);
      color: var(--accent);
      font-weight: 600;
    }
  }

  @media (width < 760px) {
    button {
      flex-basis: 0;
    }
  }
</style>
