<!-- @component Turns pages, which count from 0. Its buttons stay enabled at the ends, to keep the focus. -->
<script lang="ts">
  import Icon from "./Icon.svelte";

  let { page, last, onturn }: { page: number; last: number; onturn: (page: number) => void } = $props();

  function turn(to: number) {
    onturn(Math.min(Math.max(Math.round(to), 0), last));
  }

  function enter({ currentTarget: box }: { currentTarget: HTMLInputElement }) {
    if (box.value !== "") turn(box.valueAsNumber - 1);
    box.valueAsNumber = page + 1;
  }
</script>

<div class="row" role="group" aria-label="Pages">
  <button aria-label="Previous page" aria-disabled={page === 0} onclick={() => turn(page - 1)}>
    <Icon name="stepBack" />
  </button>
  <label>
    Page <input type="number" min="1" max={last + 1} value={page + 1} onchange={enter} /> of {last + 1}
  </label>
  <button aria-label="Next page" aria-disabled={page === last} onclick={() => turn(page + 1)}>
    <Icon name="stepEvent" />
  </button>
</div>

<style>
  input {
    width: 5.5em;
  }

  [aria-disabled="true"] {
    opacity: 0.4;
  }
</style>
