<!-- @component The scenario's main controls, so that a flow can be sized without leaving it. -->
<script lang="ts">
  import Controls from "../controls/Controls.svelte";
  import { useApp } from "../state/app";

  const { session } = useApp();
  const groups = $derived(session.form.groups.filter(({ folded }) => !folded));
</script>

<p class="part help">
  The verdict and the downloaded project both follow these settings. The Simulate view has the rest.
</p>
{#each groups as { title, controls } (title)}
  <div class="part stack" role="group" aria-label={title}>
    <!-- The flow's input decides the engine. -->
    <Controls controls={controls.filter(({ path }) => path !== "engine")} />
  </div>
{/each}
