// Draws the whole page from the store, after every change.

import { button, byId, h, nodesOf } from "./core/dom.js";
import { jobs, withQueries } from "./core/engine.js";
import { patch } from "./core/patch.js";
import {
  closeSheet,
  effects,
  modes,
  notify,
  page,
  presentMode,
  progressOf,
  shell,
} from "./core/shell.js";
import { changed, subscribe } from "./core/store.js";
import { shieldWhatAppeared } from "./core/taps.js";
import { beginScene, drawScene } from "./map/map.js";
import { rescue, storageBanner } from "./panels/safekeeping.js";

// Most answers come at once. The old screen, which is true of the old state, stays that long, so
// that nothing flickers. After that the new state is shown with whatever is known of it.
const HOLD_MILLISECONDS = 150;

let due = false;
let heldSince = 0;
let timer = 0;
let shown = { mode: "", sheet: shell.sheet, question: shell.questions.at(0) };
/** Where the keyboard goes back to. @type {Record<string, HTMLElement>} */
const openers = {};

export function startDrawing() {
  subscribe(() => {
    if (!due) queueMicrotask(draw);
    due = true;
  });
  changed();
}

function draw() {
  due = false;
  const { drawn, incomplete } = withQueries(compose);
  const asking = shell.questions.length > 0;
  const busy = [...jobs].some((job) => !job.quiet) || (shell.attempts > 0 && !asking);
  document.body.ariaBusy = String(busy);
  if (incomplete && !heldSince) {
    heldSince = performance.now();
    setTimeout(changed, HOLD_MILLISECONDS + 5);
  }
  if (incomplete && performance.now() - heldSince < HOLD_MILLISECONDS) return;
  if (isListOpen()) return drawSoon(); // the list would close as what is above it changes
  if (!incomplete) heldSince = 0; // an engine that is slow is not waited for at every change
  show(drawn);
  for (const effect of effects.splice(0)) effect();
}

const isListOpen = () => CSS.supports("selector(:open)") && document.querySelector("select:open");

function drawSoon() {
  clearTimeout(timer);
  timer = setTimeout(changed, HOLD_MILLISECONDS);
}

function compose() {
  beginScene();
  effects.length = 0;
  return {
    panel: safely(presentMode().view),
    sheet: shell.sheet && safely(shell.sheet.view),
    banners: storageBanner(),
  };
}

/** A view that breaks must leave the rest of the page usable. @param {() => Content} view */
function safely(view) {
  try {
    return view();
  } catch (error) {
    console.error(error);
    return [h("p.failure", "The page cannot show this. Undo, or open a file."), rescue()];
  }
}

/** @param {ReturnType<typeof compose>} drawn */
function show({ panel, sheet, banners }) {
  const focused = document.activeElement;
  const now = {
    mode: page.mode,
    sheet: sheet === null ? null : shell.sheet,
    question: shell.questions.at(0),
  };
  const link = (/** @type {[string, {title: string}]} */ [name, { title }]) =>
    h("a", { href: `#${name}`, "aria-current": presentMode().title === title }, title);
  const waitedFor = [...jobs].find((job) => job.label && !job.quiet);
  put("modes", [...modes].map(link));
  put("panel", panel);
  put("sheet", now.sheet && [sheetHeading(now.sheet.title), sheet]);
  put("toast", shell.notice && message(shell.notice, () => notify(null)));
  put("activity", waitedFor && progressOf(waitedFor, waitedFor.label ?? ""));
  put("question", now.question && question(now.question));
  const lasting = Object.values(shell.banners).map((each) => each && h("div", message(each)));
  put("banners", [lasting, banners]);
  byId("panel").inert = Boolean(now.sheet);
  byId("page").inert = Boolean(now.question);
  drawScene(now.mode);
  if (now.mode !== shown.mode) byId("panel").scrollTop = 0;
  if (now.sheet !== shown.sheet) byId("sheet").scrollTop = 0;
  handOver("sheet", shown.sheet, now.sheet, focused, byId("sheet"));
  handOver(
    "question",
    shown.question,
    now.question,
    focused,
    byId("question").querySelector("button"),
  );
  if (focused !== document.body && document.activeElement === document.body) {
    byId(now.sheet ? "sheet" : "panel").focus({ preventScroll: true });
  }
  shown = now;
  shieldWhatAppeared();
  if (shell.sheet && !now.sheet) closeSheet();
}

/** @param {string} id @param {Content} content */
function put(id, content) {
  const nodes = nodesOf(content);
  patch(byId(id), nodes);
  if (id !== "panel") byId(id).hidden = !nodes.length;
}

/** The keyboard goes into what opens, and back when it closes.
 * @param {string} name @param {unknown} before @param {unknown} after
 * @param {Element | null} focused @param {HTMLElement | null} target */
function handOver(name, before, after, focused, target) {
  if (before === after) return;
  if (after && !byId(name).contains(focused) && focused?.isConnected)
    openers[name] = /** @type {HTMLElement} */ (focused);
  (after ? target : openers[name])?.focus({ preventScroll: true });
}

/** @param {string} title */
const sheetHeading = (title) => h("div.bar.heading", h("h2", title), button("Close", closeSheet));

/** @param {import("./core/shell.js").Message} message @param {() => void} [dismiss] */
function message({ text, offer }, dismiss) {
  const take = () => {
    dismiss?.();
    offer?.run();
  };
  return [h("p", text), offer && button(offer.label, take, { class: "small" })];
}

/** @param {(typeof shell.questions)[number]} question */
function question({ content, yes, no, answer }) {
  const words = nodesOf(content).map((node) => node.cloneNode(true));
  return h(
    "dialog",
    { open: true, role: "alertdialog", "aria-modal": true, "aria-labelledby": "asked" },
    h("div.stack", { id: "asked" }, words),
    h(
      "div.row",
      button(no, () => answer(false)),
      button(yes, () => answer(true), { class: "primary" }),
    ),
  );
}
