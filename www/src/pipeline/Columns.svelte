<script lang="ts">
  import type { FlowColumn } from "../generated/sim_wasm_extras";

  let { columns }: { columns: FlowColumn[] | undefined } = $props();
</script>

{#if columns?.length}
  <div class="tabular">
    <table>
      <thead><tr><th scope="col">Column</th><th scope="col">Type</th></tr></thead>
      <tbody>
        {#each columns as { name, type }, place (place)}<tr>
            <th scope="row">{name}</th><td>{type}</td>
          </tr>{/each}
      </tbody>
    </table>
  </div>
{:else}
  <p class="help">No columns are known here.</p>
{/if}

<style>
  div {
    font-size: 13px;
  }

  th {
    overflow-wrap: anywhere;
  }

  td {
    color: var(--muted);
  }
</style>
