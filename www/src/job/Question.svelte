<script lang="ts">
  import type { FitQuestion } from "../generated/sim_wasm_extras";
  import { useApp } from "../state/app";

  interface Props {
    question: FitQuestion;
    onanswer: (value: string | number) => void;
  }

  const RANGES = {
    cores: { min: 1, max: 100_000, step: 1 },
    bi: { min: 0, max: 86_400, step: "any" },
  };

  let { question, onanswer }: Props = $props();
  const { field, text, assumed, answered } = $derived(question);
  const { messages } = useApp();
  const id = $props.id();

  function enter({ currentTarget: box }: { currentTarget: HTMLInputElement }) {
    box.ariaInvalid = String(!box.validity.valid);
    if (box.validity.valid) onanswer(box.valueAsNumber);
    else messages.fail("The answer was not taken", box.validationMessage);
  }
</script>

<div class="row">
  <label for={id}>
    {text}{#if !answered}<span>Assumed for now.</span>{/if}
  </label>
  {#if field === "engine"}
    <select {id} bind:value={() => assumed, onanswer}>
      <option value="dstream">DStream</option>
      <option value="structured">Structured</option>
    </select>
  {:else}
    <input {id} type="number" required {...RANGES[field]} value={assumed} onchange={enter} />
  {/if}
</div>

<style>
  label {
    flex: 1;
  }

  span {
    display: block;
    color: var(--muted);
    font-size: 12px;
  }

  input {
    width: 5.9em;
    text-align: right;
  }
</style>
