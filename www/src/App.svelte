<script lang="ts">
  import FileDrop from "./shell/FileDrop.svelte";
  import Header from "./shell/Header.svelte";
  import Messages from "./shell/Messages.svelte";
  import ShortcutHelp from "./shell/ShortcutHelp.svelte";
  import Workspace from "./shell/Workspace.svelte";
  import { simulateView } from "./simulate/view";
  import { createApp, setApp } from "./state/app";
  import { handleKey } from "./state/shortcuts";

  const app = setApp(createApp());
  const view = simulateView;
</script>

<svelte:head>
  <title>{app.session.form.name} · Microbatch Playground</title>
</svelte:head>
<svelte:window onpopstate={() => app.session.followAddress()} onkeydown={(event) => handleKey(app, event)} />

<Header />
<Workspace>
  {#snippet figure()}<view.Figure />{/snippet}
  {#snippet toolbar()}<view.Toolbar />{/snippet}
  {#snippet below()}<view.Below />{/snippet}
</Workspace>
<Messages />
<ShortcutHelp />
<FileDrop />
