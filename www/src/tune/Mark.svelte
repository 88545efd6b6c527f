<!-- @component A symbol of the figures, for a legend. -->
<script lang="ts">
  interface Props {
    shape: string;
    colour?: string;
    hollow?: boolean;
  }

  let { shape, colour = "var(--text)", hollow = false }: Props = $props();
</script>

<svg viewBox="-9 -9 18 18" width="16" height="16" aria-hidden="true">
  <path d={shape} fill={hollow ? "var(--card)" : colour} stroke={colour} />
</svg>

<style>
  svg {
    flex: none;
    overflow: visible;
  }
</style>
