<script lang="ts">
  import type { Control } from "../generated/sim_wasm";
  import { useApp } from "../state/app";
  import Field from "./Field.svelte";

  let { controls }: { controls: Control[] } = $props();
  const { session } = useApp();
</script>

{#each controls as control (`${session.openings} ${control.path} ${control.input.kind}`)}
  <Field {control} />
{/each}
