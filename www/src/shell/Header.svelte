<script lang="ts">
  import { useApp } from "../state/app";
  import { share } from "../state/files";
  import { SHORTCUTS } from "../state/shortcuts";
  import Icon from "../widgets/Icon.svelte";
  import ShortcutButton from "../widgets/ShortcutButton.svelte";
  import FileMenu from "./FileMenu.svelte";
  import PresetPicker from "./PresetPicker.svelte";
  import ViewTabs from "./ViewTabs.svelte";

  const app = useApp();
  const { history } = app.session;
  const { undo, redo, help } = SHORTCUTS.Scenario;
</script>

<header class="row">
  <h1 class="row">
    <img src="./favicon.svg" alt="" width="24" height="24" />
    <span>Microbatch Playground</span>
  </h1>
  <div class="picker"><PresetPicker /></div>
  <div class="views"><ViewTabs /></div>
  <div class="row history">
    <ShortcutButton shortcut={undo} icon="undo" disabled={!history.canUndo} />
    <ShortcutButton shortcut={redo} icon="redo" disabled={!history.canRedo} />
  </div>
  <div class="keys"><ShortcutButton shortcut={help} icon="help" /></div>
  <FileMenu />
  <button class="primary" onclick={() => share(app)}><Icon name="link" size={16} />Share</button>
</header>

<style>
  header {
    --field: 32px;
    height: var(--header);
    padding: 0 var(--gap);
  }

  h1 {
    flex: 0 1 calc(var(--sidebar) + var(--gap) - 6px);
    gap: 8px;
    padding-left: 2px;
    font-size: 16px;
    letter-spacing: -0.01em;
    white-space: nowrap;
  }

  .picker {
    display: grid;
    flex: 0 1 420px;
    min-width: 0;
  }

  .views {
    margin-right: auto;
  }

  .history {
    gap: 0;
  }

  .keys {
    display: flex;
  }

  /* The name gives way to the scenario's. */
  @media (760px <= width < 1000px) {
    h1 {
      flex: none;
    }

    h1 span {
      position: absolute;
      clip-path: inset(50%);
    }
  }

  @media (width < 760px) {
    header {
      flex-wrap: wrap;
      height: auto;
      padding-block: 8px;
    }

    h1 {
      flex: 1 0 calc(100% - 100px);
      order: -2;
      font-size: 15px;
    }

    .primary {
      order: -1;
    }

    .picker {
      flex: 1 1 100px;
    }

    .views {
      flex-basis: 100%;
      order: 1;
    }

    .keys {
      display: none;
    }
  }

  @media (width < 360px) {
    img,
    .primary :global(svg) {
      display: none;
    }
  }
</style>
