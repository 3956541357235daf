// Dragging with a mouse or a finger, and the arrow keys that stand in for it.

/** @import { Point } from "./types.js" */

const TAP_PIXELS = 5; // A press that moves no further is a click.
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Returns the attributes of an element that can be dragged. A press without a move stays a click.
 * @template Value
 * @param {(shift: Point) => Value} valueAt returns what a drag of so many pixels means
 * @param {(value: Value | undefined) => void} onMove gets undefined if the browser takes the drag over
 * @param {(value: Value) => void} onDrop
 */
export function draggable(valueAt, onMove, onDrop) {
  /** @param {PointerEvent} down */
  function onPointerDown(down) {
    if (down.button || !down.isPrimary || down.target instanceof HTMLInputElement) return;
    const element = /** @type {HTMLElement} */ (down.currentTarget);
    const drag = new AbortController();
    /** @type {Value | undefined} */
    let value;
    /** @type {(type: string, listener: (event: any) => void) => void} */
    const on = (type, listener) => element.addEventListener(type, listener, { signal: drag.signal, capture: true });
    element.setPointerCapture(down.pointerId);
    on("pointermove", ({ clientX, clientY, pointerId }) => {
      const shift = [clientX - down.clientX, clientY - down.clientY];
      const isDrag = value !== undefined || Math.hypot(...shift) > TAP_PIXELS;
      if (isDrag && pointerId === down.pointerId) onMove((value = valueAt(shift)));
    });
    on("pointerup", () => value !== undefined && onDrop(value));
    on("pointercancel", () => onMove(undefined));
    on("click", (event) => {
      if (value === undefined) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    });
    // A mouse sends its click just after the drop, so the listeners stay until that has passed.
    on("lostpointercapture", () => setTimeout(() => drag.abort()));
  }
  return { onPointerDown };
}

/**
 * Returns the attributes of an element that follows the arrow keys, even during a lesson.
 * @param {(step: Point) => void} onArrow gets one step, with y pointing down
 */
export function steerable(onArrow) {
  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (!ARROWS[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    onArrow(ARROWS[event.key]);
  }
  return { onKeyDown, "data-arrows": true };
}
