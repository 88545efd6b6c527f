<!-- @component Moves the focus past what lies between. It is a button, because the address's hash holds the scenario. -->
<script lang="ts">
  /** `to` is a selector. */
  let { to, label }: { to: string; label: string } = $props();

  function skip() {
    const target = document.querySelector<HTMLElement>(to);
    if (!target) return;
    // Only for now, or every click inside it would move the focus there.
    target.tabIndex = -1;
    target.addEventListener("blur", () => target.removeAttribute("tabindex"), { once: true });
    target.focus();
  }
</script>

<button class="primary" onclick={skip}>{label}</button>

<style>
  button {
    position: fixed;
    top: var(--gap);
    left: var(--gap);
    z-index: 6;

    &:not(:focus) {
      translate: 0 -100px;
    }
  }
</style>
