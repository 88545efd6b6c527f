<script lang="ts">
  import FileDrop from "./shell/FileDrop.svelte";
  import Header from "./shell/Header.svelte";
  import Messages from "./shell/Messages.svelte";
  import ShortcutHelp from "./shell/ShortcutHelp.svelte";
  import Workspace from "./shell/Workspace.svelte";
  import { createApp, setApp } from "./state/app";
  import { handleKey } from "./state/shortcuts";
  import { Views } from "./state/views.svelte";

  const app = setApp(createApp());
  const views = new Views(app);
  const view = $derived(views.shown);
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
