<script lang="ts">
  import Box from "../controls/Box.svelte";
  import { useSweep } from "./shared";
  import type { Side } from "./sweep.svelte";

  let { side, name }: { side: Side; name: string } = $props();
  const sweep = useSweep();
  const id = $props.id();
  const axis = $derived(sweep.form[side]);
  const groups = $derived([...Map.groupBy(sweep.form.fields, (field) => field.group)]);

  function setRange(low: string | number, high: string | number, logarithmic: boolean): boolean {
    return sweep.setAxis(side, `${axis.field.path}:${low}:${high}${logarithmic ? ":log" : ""}`);
  }
</script>

<div class="row axis" role="group" aria-label="{name} axis">
  <label for={id}>{name}</label>
  <select {id} bind:value={() => axis.field.path, (path) => sweep.setAxis(side, path)}>
    {#each groups as [group, fields] (group)}
      <optgroup label={group}>
        {#each fields as field, index (index)}<option value={field.path}>{field.name}</option>{/each}
      </optgroup>
    {/each}
  </select>
  <div class="row range">
    {#key axis.field.path}
      <Box
        type="number"
        step="any"
        aria-label="From"
        value={String(axis.low)}
        onenter={(low) => setRange(low, axis.high, axis.logarithmic)}
      />
      to
      <Box
        type="number"
        step="any"
        aria-label="To"
        value={String(axis.high)}
        onenter={(high) => setRange(axis.low, high, axis.logarithmic)}
      />
    {/key}
    <label class="row" title="Logarithmic: equal steps multiply the value">
      <input
        type="checkbox"
        checked={axis.logarithmic}
        onclick={(event) => setRange(axis.low, axis.high, !axis.logarithmic) || event.preventDefault()}
      />
      log
    </label>
  </div>
</div>

<style>
  .axis {
    flex-wrap: wrap;

    > label {
      width: 3.6em;
      font-weight: 600;
    }
  }

  select {
    flex: 1 1 130px;
    width: 0;
  }

  .range :global(input[type="number"]) {
    width: 4.4em;
  }

  @container (width < 440px) {
    .range {
      flex-basis: 100%;
      padding-left: calc(3.6em + 6px);

      :global(input[type="number"]) {
        flex: 1;
      }
    }
  }
</style>
