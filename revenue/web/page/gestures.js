// Turns pointers and the wheel into pan, zoom and tap.

const TAP_SLACK = 8; // pixels that a finger may slip

/** `move(from, to, factor)`: what was under `from` is now under `to`, `factor` times as large. */
export function watchGestures(element, { move, tap }) {
  const pointers = new Map();
  let dragging = false;
  const pointOf = (event) => ({ x: event.clientX, y: event.clientY });
  const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  const between = (a, b) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

  element.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    pointers.set(event.pointerId, pointOf(event));
    dragging = pointers.size > 1;
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
    if (!from || (!dragging && distance(from, to) < TAP_SLACK)) return;
    dragging = true;
    const other = [...pointers.values()].find((point) => point !== from);
    pointers.set(event.pointerId, to);
    if (!other) return move(from, to, 1);
    const factor = distance(to, other) / distance(from, other);
    if (factor && Number.isFinite(factor)) move(between(from, other), between(to, other), factor);
  });
  element.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && !dragging) tap(pointOf(event));
  });
  element.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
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
