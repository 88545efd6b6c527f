<script lang="ts">
  interface Props {
    label: string;
    value: number;
    max?: number;
    /** Work that has ended leaves a quiet line. */
    busy: boolean;
  }

  const { label, value, max = 1, busy }: Props = $props();
</script>

<progress class={{ finished: !busy }} aria-label={label} {max} {value}></progress>

<style>
  progress {
    --fill: var(--accent);
    flex: 1;
    width: 0;
    height: 4px;
    border: 0;
    border-radius: 2px;
    background: var(--track);
    appearance: none;
    overflow: hidden;
    forced-color-adjust: none;

    &.finished {
      --fill: var(--track);
    }

    &::-webkit-progress-bar {
      background: none;
    }

    &::-webkit-progress-value {
      background: var(--fill);
    }

    &::-moz-progress-bar {
      background: var(--fill);
    }
  }
</style>
