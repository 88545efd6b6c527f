<script lang="ts">
  import Picture from "./Picture.svelte";
  import { useSweep } from "./shared";

  const sweep = useSweep();
</script>

<Picture
  label="Processing time against batch interval"
  description={sweep.status.curveDescription}
  busy={sweep.busy}
  draw={(...target) => sweep.map.drawCurve(...target)}
/>
