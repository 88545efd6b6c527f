<script lang="ts">
  import FileDrop from "./shell/FileDrop.svelte";
  import Header from "./shell/Header.svelte";
  import Messages from "./shell/Messages.svelte";
  import ShortcutHelp from "./shell/ShortcutHelp.svelte";
  import SimulateView from "./simulate/SimulateView.svelte";
  import { createApp, setApp } from "./state/app";
  import { handleKey } from "./state/shortcuts";

  const app = setApp(createApp());
</script>

<svelte:head>
  <title>{app.session.form.name} · Microbatch Playground</title>
</svelte:head>
<svelte:window onpopstate={() => app.session.followAddress()} onkeydown={(event) => handleKey(app, event)} />

<Header />
<SimulateView />
<Messages />
<ShortcutHelp />
<FileDrop />
