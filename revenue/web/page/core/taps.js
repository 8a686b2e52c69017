// One gesture makes one decision. After a tap, an unseen shield lies under the finger for a moment
// and takes the second half of a double tap, whatever has appeared there meanwhile.

import { byId } from "./dom.js";

const DOUBLE_TAP = 450; // milliseconds
const TIME_TO_SEE = 300; // a control that appears later is shielded for this long
const FINGER_STAYS = 5000;
const CONTROLS = "button, a, summary, label, input, select";
const PRESSED = "button, a, summary, input[type=checkbox]";

/** @type {Point & {radius: number, time: number, control?: Element, pressed?: Element}} */
let last = { x: 0, y: 0, radius: 0, time: -FINGER_STAYS };
let until = 0;
let timer = 0;
let swallowing = false;
let touching = false;

/** @param {number} milliseconds */
function raise(milliseconds) {
  const shield = byId("shield");
  until = Math.max(until, performance.now() + milliseconds);
  for (const [key, value] of Object.entries({ x: last.x, y: last.y, radius: last.radius })) {
    shield.style.setProperty(`--${key}`, `${value}px`);
  }
  shield.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => shield.toggleAttribute("hidden", true), until - performance.now());
}

/** Hexes lie closer together than buttons, so their shield is smaller. @param {Point} point */
export function noteTapOnMap(point) {
  last = { ...point, radius: touching ? 14 : 8, time: performance.now() };
  raise(DOUBLE_TAP);
}

/** The controls look the same but now mean something else, as when the turn has passed on. */
export function shieldAgain() {
  if (performance.now() - last.time < FINGER_STAYS) raise(TIME_TO_SEE);
}

/** To be called after each drawing. */
export function shieldWhatAppeared() {
  if (performance.now() - last.time > FINGER_STAYS) return;
  const under = document.elementsFromPoint(last.x, last.y);
  const control = under.find((node) => node.matches(CONTROLS));
  if (control && control !== last.control) raise(TIME_TO_SEE);
  last.control = control;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {PointerEvent} event */
function onDown(event) {
  touching = event.pointerType !== "mouse";
  // The event's own time counts, as a busy page may take the shield away before it sees the tap.
  const near = Math.hypot(event.clientX - last.x, event.clientY - last.y) <= last.radius;
  swallowing = event.target === byId("shield") || (near && event.timeStamp < until);
  if (swallowing) swallow(event);
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (!event.detail) return; // by key
  if (swallowing || event.target === byId("shield")) return swallow(event);
  const control = /** @type {Element} */ (event.target).closest(PRESSED);
  if (!control) return;
  // The second half may land beside the shield, on a wide button that now is the next player's.
  if (control === last.pressed && event.timeStamp < until) return swallow(event);
  const [x, y] = [event.clientX, event.clientY];
  last = { x, y, radius: touching ? 26 : 14, time: performance.now(), control, pressed: control };
  // Stepping and zooming are meant to be repeated, for as long as their button stays in its place.
  if (control.hasAttribute("data-repeats")) until = 0;
  else raise(DOUBLE_TAP);
}

export function watchTaps() {
  addEventListener("pointerdown", onDown, true);
  addEventListener("mousedown", (event) => swallowing && swallow(event), true);
  addEventListener("click", onClick, true);
  /** @param {KeyboardEvent} event */
  const onHeldKey = (event) => {
    const repeats = /** @type {Element} */ (event.target).hasAttribute("data-repeats");
    if (event.repeat && event.key === "Enter" && !repeats) swallow(event);
  };
  addEventListener("keydown", onHeldKey, true);
}
