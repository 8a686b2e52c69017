// Draws the whole page from the store, after every change.

import { isBanker } from "./banker/banker.js";
import { keepAwake } from "./core/awake.js";
import { notePlace } from "./core/back.js";
import { standing } from "./core/board.js";
import { button, byId, h, nodesOf } from "./core/dom.js";
import { awaits, jobs, withQueries } from "./core/engine.js";
import { facts } from "./core/facts.js";
import { painted } from "./core/frames.js";
import { fillWholes, patch } from "./core/patch.js";
import {
  closeSheet,
  effects,
  goTo,
  HOME,
  notify,
  offeredViews,
  presentView,
  progressOf,
  shell,
  viewName,
  views,
  waiting,
} from "./core/shell.js";
import { changed, subscribe } from "./core/store.js";
import { openItem } from "./core/subject.js";
import { shieldWhatAppeared } from "./core/taps.js";
import { beginScene, drawScene, showBoard } from "./map/map.js";
import { servedBanner } from "./panels/devices.js";
import { home } from "./panels/home.js";
import { rescue, storageBanner } from "./panels/safekeeping.js";
import { subjectBar } from "./panels/subject-bar.js";
import { markTried } from "./panels/tried.js";

// Most answers come at once. The old screen, which is true of the old state, stays that long, so
// that nothing flickers. After that the new state is shown with whatever is known of it.
const HOLD_MILLISECONDS = 250;
const SETTING_UP = "Setting up that moment…";

let due = false;
/** A drawing waits until the one before is painted, so that no frame waits for two. */
let lastFrame = Promise.resolve();
/** @type {{over: boolean, timer: number} | undefined} */
let hold;
let timer = 0;
let shown = { view: "", sheet: shell.sheet, question: shell.questions.at(0) };
/** It stays on the map until a view shows another. @type {{key?: string, position: Position} | undefined} */
let lastBoard;
/** Where the keyboard goes back to. @type {Record<string, HTMLElement>} */
const openers = {};

export function startDrawing() {
  subscribe(() => {
    if (!due) lastFrame.then(draw);
    due = true;
    document.body.ariaBusy = "true";
  });
  changed();
}

function draw() {
  due = false;
  const working = shell.attempts > 0 && !shell.questions.length;
  if (!hold?.over && (working || awaits(askAhead)) && holds()) return;
  const { drawn, incomplete } = withQueries(compose);
  if (incomplete && holds()) return;
  const busy = due || working || [...jobs].some((job) => !job.quiet);
  document.body.ariaBusy = String(busy);
  if (isListOpen()) return drawSoon(); // the list would close as what is above it changes
  if (!working && !incomplete) release();
  lastFrame = painted();
  show(drawn);
  for (const effect of effects.splice(0)) effect();
}

/** The subject, and what the view cannot do without. Nothing is drawn until that has come. */
function askAhead() {
  const view = presentView();
  if (view && (standing().value || isSameItem())) view.ahead?.();
}

const isSameItem = () => lastBoard?.key === openItem()?.key;

/** Whether the old screen may stay. An engine that is slow is not waited for at every change. */
function holds() {
  hold ??= {
    over: false,
    timer: setTimeout(() => {
      if (hold) hold.over = true;
      changed();
    }, HOLD_MILLISECONDS),
  };
  // This restyles the whole panel and shows nothing, so it is done while the engine works.
  if (!shell.sheet) byId("panel").inert = false;
  return !hold.over;
}

function release() {
  clearTimeout(hold?.timer);
  hold = undefined;
}

const isListOpen = () => CSS.supports("selector(:open)") && document.querySelector("select:open");

function drawSoon() {
  clearTimeout(timer);
  timer = setTimeout(changed, HOLD_MILLISECONDS);
}

function compose() {
  beginScene();
  effects.length = 0;
  const view = presentView();
  const answer = view && standing();
  const now = answer?.value;
  const panel = () => {
    if (!view || !answer) return home();
    if (now && viewName() !== "review") markTried(now); // a review shows what was really played
    if (now) return view.draw(now);
    return [waiting(answer, SETTING_UP), answer.error && rescue()];
  };
  keepAwake(Boolean(now?.moment && isBanker(now.moment)));
  if (now) lastBoard = { key: openItem()?.key, position: now.position };
  if (answer?.job) askAhead();
  const known = isSameItem() ? lastBoard?.position : openItem()?.position;
  showBoard(known ?? (view ? facts.positions.empty : facts.positions.middle));
  return {
    awaited: answer?.job,
    bar: view && safely(() => subjectBar(now)),
    panel: safely(panel),
    sheet: shell.sheet && safely(shell.sheet.view),
    banners: [servedBanner(), storageBanner()],
  };
}

function tabs() {
  /** @param {string} name @param {string | undefined} title */
  const tab = (name, title) =>
    button(title, () => goTo(name), { "aria-current": name === viewName(), "data-view": name });
  return [tab(HOME, "Home"), offeredViews().map((name) => tab(name, views.get(name)?.title))];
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
function show({ awaited, bar, panel, sheet, banners }) {
  const focused = document.activeElement;
  const now = {
    view: `${viewName()} ${openItem()?.key}`,
    sheet: sheet === null ? null : shell.sheet,
    question: shell.questions.at(0),
  };
  // From one moment to the next the panel stays, faded, so that the keyboard keeps its place.
  const stays = awaited && now.view === shown.view && isSameItem();
  const waitedFor = stays ? awaited : [...jobs].find((job) => job.label && !job.quiet);
  // First, as taking the focused button away lays out all that has changed before.
  put("sheet", now.sheet && [sheetHeading(now.sheet.title), sheet]);
  put("views", tabs());
  put("subject", bar);
  if (!stays) put("panel", panel);
  byId("panel").classList.toggle("outdated", Boolean(stays));
  put("toast", shell.notice && message(shell.notice, () => notify(null)));
  put("activity", waitedFor && progressOf(waitedFor, waitedFor.label ?? SETTING_UP));
  put("question", now.question && question(now.question));
  const lasting = Object.values(shell.banners).map((each) => each && h("div", message(each)));
  put("banners", [lasting, banners]);
  fillWholes();
  byId("panel").inert = Boolean(now.sheet);
  byId("page").inert = Boolean(now.question);
  drawScene(now.view);
  if (now.view !== shown.view) byId("panel").scrollTop = 0;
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
  notePlace();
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
