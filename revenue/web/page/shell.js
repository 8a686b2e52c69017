// The frame that every mode draws in: the panel, the sheet over it, messages and questions.

import { button, byId, fill, h } from "./dom.js";

const TOAST_MILLISECONDS = 7000;
const unfolded = new Map();
let toastTimer;

const identity = (node) => node.tagName + (node.getAttribute("aria-label") ?? node.textContent);

/** Replace a node's content, and keep the keyboard on the control that it was on. */
function redraw(node, content) {
  const focused = node.contains(document.activeElement) && identity(document.activeElement);
  fill(node, content);
  const controls = focused ? [...node.querySelectorAll("button, select")] : [];
  controls.find((control) => identity(control) === focused)?.focus({ preventScroll: true });
}

export function showPanel(...content) {
  redraw(byId("panel"), content);
}

const IN_HAND = CSS.supports("selector(:open)") ? ":active, select:open" : ":active";

/** Resolves once nothing in the panel is pressed or dropped down, which a redraw would undo. */
export async function handsOff() {
  while (byId("panel").querySelector(IN_HAND)) await new Promise((done) => setTimeout(done, 50));
}

export function scrollToTop() {
  byId("panel").scrollTop = 0;
}

export function showSheet(title, ...content) {
  const close = button("Close", closeSheet);
  redraw(byId("sheet"), [h("div.bar", h("h2", title), close), content]);
  byId("sheet").hidden = false;
  byId("panel").inert = true;
}

export function closeSheet() {
  byId("sheet").hidden = true;
  byId("panel").inert = false;
  byId("sheet").dispatchEvent(new Event("close"));
}

export function toast(message) {
  clearTimeout(toastTimer);
  byId("toast").hidden = !message;
  byId("toast").textContent = message;
  if (message) toastTimer = setTimeout(() => toast(""), TOAST_MILLISECONDS);
}

/** Resolves to whether the answer was `yes`. */
export function ask(question, yes, no = "Cancel") {
  const dialog = byId("question");
  const answers = [
    button(no, () => dialog.close()),
    button(yes, () => dialog.close("yes"), { class: "primary" }),
  ];
  fill(dialog, h("p", question), h("div.row", answers));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/** A section that folds, and stays as the player left it when the panel is drawn again. */
export function fold(title, open, ...content) {
  const ontoggle = (event) => unfolded.set(title, event.target.open);
  const attributes = { open: unfolded.get(title) ?? open, ontoggle };
  return h("details", attributes, h("summary", title), content);
}

let queue = Promise.resolve();
let waiting = 0;

/** Run `work` after all earlier work, so that quick taps build on one another. */
export function inTurn(work) {
  document.body.ariaBusy = ++waiting > 0;
  queue = queue
    .then(work)
    .catch((error) => toast(error.message))
    .finally(() => (document.body.ariaBusy = --waiting > 0));
  return queue;
}
