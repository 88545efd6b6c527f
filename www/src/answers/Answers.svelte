<!-- @component The panels that `Questions` switches on. Each draws on the charts for as long as it shows. -->
<script lang="ts">
  import { useApp } from "../state/app";
  import Lazy from "./Lazy.svelte";

  const { session } = useApp();
</script>

<div>
  {#if session.keys.a !== undefined}
    <Lazy load={() => import("./Compare.svelte")}>
      {#snippet children(Compare)}<Compare />{/snippet}
    </Lazy>
  {/if}
  {#if session.showsLuck}
    <Lazy load={() => import("./Luck.svelte")}>
      {#snippet children(Luck)}<Luck />{/snippet}
    </Lazy>
  {/if}
</div>
