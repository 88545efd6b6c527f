import type { Attachment } from "svelte/attachments";
import { on } from "svelte/events";
import { locate } from "../state/scale.svelte";

export interface Point {
  x: number;
  y: number;
}

interface Handlers {
  pan: (pixels: number) => void;
  zoom: (factor: number, x: number) => void;
  /** A hover or a tap; undefined when it is over. */
  point: (at: Point | undefined) => void;
}

/** A finger never holds quite still during a tap. */
const TAP_SLACK_PIXELS = 5;
const WHEEL_PIXELS_PER_DOUBLING = 350;
/** A trackpad's pinch comes as a wheel event with Ctrl, in much smaller steps. */
const PINCH_PIXELS_PER_DOUBLING = 100;
const PIXELS_PER_LINE = 16;

/** Turns mouse, wheel and touch into panning, zooming and pointing along a horizontal axis. */
export function gestures({ pan, zoom, point }: Handlers): Attachment<HTMLElement> {
  return (element) => {
    const pressed = new Map<number, Point>();
    let dragging = false;

    function press(event: PointerEvent) {
      if (event.button !== 0) return;
      element.setPointerCapture(event.pointerId);
      pressed.set(event.pointerId, locate(element, event));
      dragging = pressed.size > 1;
    }

    function move(event: PointerEvent) {
      const to = locate(element, event);
      const from = pressed.get(event.pointerId);
      if (!from) {
        point(to);
        return;
      }
      dragging ||= Math.abs(to.x - from.x) > TAP_SLACK_PIXELS;
      if (!dragging) return;

      point(undefined);
      pressed.set(event.pointerId, to);
      const other = [...pressed.values()].find((finger) => finger !== to);
      if (other) zoom(spread(to, other) / spread(from, other), other.x);
      else pan(to.x - from.x);
    }

    function lift(event: PointerEvent) {
      if (pressed.delete(event.pointerId) && !dragging) point(locate(element, event));
    }

    function wheel(event: WheelEvent) {
      event.preventDefault();
      const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE;
      if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
        pan(-event.deltaX * unit);
        return;
      }
      const perDoubling = event.ctrlKey ? PINCH_PIXELS_PER_DOUBLING : WHEEL_PIXELS_PER_DOUBLING;
      zoom(2 ** ((-event.deltaY * unit) / perDoubling), locate(element, event).x);
    }

    const removers = [
      on(element, "pointerdown", press),
      on(element, "pointermove", move),
      on(element, "pointerup", lift),
      on(element, "pointercancel", (event) => pressed.delete(event.pointerId)),
      // A finger leaves as it lifts, so what it tapped stays until the next touch.
      on(element, "pointerleave", (event) => event.pointerType === "touch" || point(undefined)),
      on(window, "pointerdown", () => point(undefined)),
      on(element, "wheel", wheel, { passive: false }),
    ];
    return () => removers.forEach((remove) => remove());
  };
}

function spread(one: Point, other: Point): number {
  return Math.max(Math.hypot(one.x - other.x, one.y - other.y), 1);
}
