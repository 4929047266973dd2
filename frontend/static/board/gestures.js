/** Mouse, pen and touch on the board: tap, drag, swipe, pinch and wheel. */

import { distance } from "./scene.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { Point } from "./scene.js"
 * @typedef {{ move(point: Point): void, end(point: Point): void, cancel?(): void }} Drag
 *   One that can be cancelled follows the finger from its first pixel, and gives way to a pinch.
 * @typedef {{
 *   press(point: Point, event: PointerEvent): Drag | null,
 *   tap(point: Point, event: PointerEvent): void,
 *   swipe(direction: number): void,
 *   looked(): void,
 * }} Listener `looked` is called when the person moves the view themselves
 */

const SLOP = 7; // pixels that a finger may wander and still tap
export const SWIPE = 45;

/**
 * @param {SVGSVGElement} frame
 * @param {Camera} camera
 * @param {Listener} listener
 * @param {boolean} wheelNeedsControl where the board must not stop its page from scrolling
 */
export function watchGestures(frame, camera, listener, wheelNeedsControl) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {{ from: Point, moved: boolean, pinched: boolean, drag: Drag | null } | null} */
  let gesture = null;
  const onTable = (/** @type {MouseEvent} */ event) => camera.toTable(event.clientX, event.clientY);

  frame.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    /** @type {Point} */
    const at = [event.clientX, event.clientY];
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, at);
    if (pointers.size === 1) {
      const drag = listener.press(onTable(event), event);
      gesture = { from: at, moved: false, pinched: false, drag };
    } else if (gesture && (!gesture.drag || gesture.drag.cancel)) {
      gesture.drag?.cancel?.();
      gesture.drag = null;
      gesture.moved = gesture.pinched = true;
    }
    frame.setPointerCapture(event.pointerId);
  });

  frame.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last || !gesture) return;
    /** @type {Point} */
    const at = [event.clientX, event.clientY];
    gesture.moved ||= Boolean(gesture.drag?.cancel) || distance(at, gesture.from) > SLOP;
    if (!gesture.moved) return;
    pointers.set(event.pointerId, at);
    if (gesture.drag) {
      if (event.isPrimary) gesture.drag.move(onTable(event));
      return;
    }
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      const middle = camera.toTable((at[0] + other[0]) / 2, (at[1] + other[1]) / 2);
      camera.zoomBy(distance(at, other) / (distance(last, other) || 1), middle);
    }
    camera.pan((at[0] - last[0]) / pointers.size, (at[1] - last[1]) / pointers.size);
    if (other || camera.zoom > 1) listener.looked();
  });

  const release = (/** @type {PointerEvent} */ event) => {
    if (!pointers.delete(event.pointerId) || !gesture || pointers.size) return;
    const { from, moved, pinched, drag } = gesture;
    gesture = null;
    if (drag?.cancel && event.type === "pointercancel") return drag.cancel();
    if (drag) return drag.end(onTable(event));
    if (event.type === "pointercancel") return;
    const [across, down] = [event.clientX - from[0], event.clientY - from[1]];
    if (!moved) listener.tap(onTable(event), event);
    else if (!pinched && camera.zoom === 1 && Math.abs(across) > Math.max(SWIPE, Math.abs(down))) {
      listener.swipe(-Math.sign(across));
    }
  };
  frame.addEventListener("pointerup", release);
  frame.addEventListener("pointercancel", release);

  const wheel = (/** @type {WheelEvent} */ event) => {
    if (wheelNeedsControl && !event.ctrlKey) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    camera.zoomBy(Math.exp(-pixels * (event.ctrlKey ? 0.006 : 0.0018)), onTable(event));
    listener.looked();
  };
  frame.addEventListener("wheel", wheel, { passive: false });
}
