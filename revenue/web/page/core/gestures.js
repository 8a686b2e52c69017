// Turns pointers and the wheel into pan, zoom, tap and strokes of a pen.

const TAP_SLACK = 8; // pixels that a finger may slip

/** @typedef {{draw: (point: Point) => void, end: () => void, cancel: () => void}} Stroke */

/** @param {MouseEvent} event */
export const pointOf = (event) => ({ x: event.clientX, y: event.clientY });
/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
/** @param {Point} a @param {Point} b */
export const between = (a, b, share = 0.5) => ({
  x: a.x + (b.x - a.x) * share,
  y: a.y + (b.y - a.y) * share,
});
/** @param {Point} a @param {Point} b */
export const isDrag = (a, b) => distance(a, b) >= TAP_SLACK;

/** Chromium takes the tap after a quick drag for the stopping of a fling, unless this is done.
 * @param {Event} event */
export const noFling = (event) => event.cancelable && event.preventDefault();

/**
 * `move(from, to, factor)`: what was under `from` is now under `to`, `factor` times as large.
 * One finger draws if `stroke` gives something for its first point. Two fingers always move.
 * @param {SVGElement} element
 * @param {{move: (from: Point, to: Point, factor: number) => void, tap: (point: Point) => void,
 *   stroke: (point: Point) => Stroke | undefined}} handlers
 */
export function watchGestures(element, { move, tap, stroke }) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {Stroke | undefined} */
  let drawing;
  let dragging = false;
  const dropStroke = () => {
    drawing?.cancel();
    drawing = undefined;
  };

  element.addEventListener("pointerdown", (event) => {
    pointers.set(event.pointerId, pointOf(event));
    dragging = pointers.size > 1 || event.button > 0;
    dropStroke();
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
    if (!from || (!dragging && !isDrag(from, to))) return;
    if (!dragging) drawing = stroke(from);
    dragging = true;
    const other = [...pointers.values()].find((point) => point !== from);
    pointers.set(event.pointerId, to);
    if (drawing) {
      // A busy page gets few events, and would cut the corners of the line.
      for (const step of event.getCoalescedEvents?.() ?? []) drawing.draw(pointOf(step));
      return drawing.draw(to);
    }
    if (!other) return move(from, to, 1);
    const factor = distance(to, other) / distance(from, other);
    if (factor && Number.isFinite(factor)) move(between(from, other), between(to, other), factor);
  });
  element.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && !dragging) tap(pointOf(event));
    drawing?.end();
    drawing = undefined;
  });
  element.addEventListener("pointercancel", (event) => {
    pointers.delete(event.pointerId);
    dropStroke();
  });
  element.addEventListener("touchmove", noFling, { passive: false });
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A pinch on a touchpad comes as small steps with Ctrl; some mice count in lines.
      const speed = event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002;
      move(pointOf(event), pointOf(event), Math.exp(-event.deltaY * speed));
    },
    { passive: false },
  );
}
