<script lang="ts">
  import Workspace from "../shell/Workspace.svelte";
  import Charts from "./Charts.svelte";
  import Timeline from "./Timeline.svelte";
  import Transport from "./Transport.svelte";
</script>

<Workspace>
  {#snippet figure()}<Timeline />{/snippet}
  {#snippet toolbar()}<Transport />{/snippet}
  {#snippet below()}<Charts />{/snippet}
</Workspace>
