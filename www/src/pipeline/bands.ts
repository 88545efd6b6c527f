import type { Rect } from "@xyflow/svelte";
import type { FlowStage } from "../generated/sim_wasm_extras";

const MARGIN = 12;
/** Between two stages that meet in a node. */
const SEAM = 3;

export interface Band extends Rect {
  stage: FlowStage;
}

/** A box around each stage's nodes. A node that shuffles is split: its top ends one stage, its foot starts the next. */
export function bandsOf(stages: FlowStage[], boxOf: (id: string) => Rect | undefined): Band[] {
  return stages.flatMap((stage) => {
    const earlier = stages.filter(({ id }) => stage.after.includes(id)).flatMap(({ nodes }) => nodes);
    const later = stages.filter(({ after }) => after.includes(stage.id)).flatMap(({ nodes }) => nodes);
    const parts = stage.nodes.flatMap((id) => {
      const box = boxOf(id);
      if (!box) return [];
      const middle = box.y + box.height / 2;
      const starts = earlier.includes(id);
      return {
        left: box.x - MARGIN,
        right: box.x + box.width + MARGIN,
        top: starts ? middle + SEAM : box.y - MARGIN,
        bottom: later.includes(id) && !starts ? middle - SEAM : box.y + box.height + MARGIN,
      };
    });
    if (parts.length === 0) return [];
    const x = Math.min(...parts.map(({ left }) => left));
    const y = Math.min(...parts.map(({ top }) => top));
    const width = Math.max(...parts.map(({ right }) => right)) - x;
    return { stage, x, y, width, height: Math.max(...parts.map(({ bottom }) => bottom)) - y };
  });
}

export function anyOverlap(boxes: Rect[]): boolean {
  const meet = (a: Rect, b: Rect) =>
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  return boxes.some((one, place) => boxes.slice(place + 1).some((other) => meet(one, other)));
}
