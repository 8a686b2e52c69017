// What every panel uses: views, the sheet, notices, questions and waiting.

import { button, byId, h } from "./dom.js";
import { Cancelled, Refusal } from "./engine.js";
import { capitalised } from "./names.js";
import { slice } from "./store.js";
import { openItem } from "./subject.js";

const NOTICE_MILLISECONDS = 9000;

/**
 * One way of looking at the subject. `draw` gives its panel, and says what the map shows. `tap` gets
 * a hex. With `ofGames` it is not offered for a bare board. `ahead` makes the queries that it waits
 * for, even while the subject is being worked out, which saves a round trip and a drawing.
 * @typedef {{title: string, draw: (now: Now) => Content, ofGames?: boolean,
 *   ahead?: () => unknown, tap?: (hex: string, at?: Point) => unknown,
 *   steps?: () => {undo?: () => unknown, redo?: () => unknown}}} View
 * @typedef {{label: string, run: () => unknown}} Offer
 * @typedef {{text: string, offer?: Offer}} Message
 */

/** @type {Map<string, View>} */
export const views = new Map();

/** The list of boards and games, which is no view of the subject. */
export const HOME = "home";

export const page = slice("page", { view: "run", served: "" }, { keep: "tab" });

export const shell = slice("shell", {
  /** @type {{title: string, view: () => Content} | null} */
  sheet: null,
  /** @type {Message | null} */
  notice: null,
  /** @type {Record<string, Message | null>} */
  banners: {},
  /** @type {{content: Content, yes: string, no: string, answer: (yes: boolean) => void}[]} */
  questions: [],
  /** @type {Record<string, boolean>} */
  unfolded: {},
  attempts: 0,
});

/** @param {string} name @param {View} view */
export function addView(name, view) {
  views.set(name, view);
}

/** The names of those that the subject has. */
export const offeredViews = (item = openItem()) =>
  [...views].filter(([, view]) => item && (item.game || !view.ofGames)).map(([name]) => name);

export function viewName() {
  const offered = offeredViews();
  if (page.view === HOME || !offered.length) return HOME;
  return offered.includes(page.view) ? page.view : offered[0];
}

export const presentView = () => views.get(viewName());

/** @param {string} view */
export function goTo(view) {
  closeSheet();
  scrollToTop(); // also within one view, as when another file is opened
  page.set({ view });
}

/** A sheet lies over the panel until it is closed, or until `view` gives null.
 * @param {string} title @param {() => Content} view */
export const openSheet = (title, view) => shell.set({ sheet: { title, view } });

export const closeSheet = () => shell.set({ sheet: null });

export const scrollToTop = () => byId("panel").scrollTo(0, 0);

let noticeTimer = 0;

/** Say something at the foot of the panel. With an `offer` it stays until the player goes on.
 * @param {string | null} text @param {Offer} [offer] */
export function notify(text, offer) {
  clearTimeout(noticeTimer);
  if (text && !offer) noticeTimer = setTimeout(() => notify(null), NOTICE_MILLISECONDS);
  if (text || shell.notice) shell.set({ notice: text ? { text, offer } : null });
}

/** A notice that lasts until its `key` is given no text.
 * @param {string} key @param {string | null} text @param {Offer} [offer] */
export function banner(key, text, offer) {
  shell.set({ banners: { ...shell.banners, [key]: text ? { text, offer } : null } });
}

/** Resolves to whether the answer was `yes`.
 * @param {Content} content @param {string} yes @returns {Promise<boolean>} */
export function ask(content, yes, no = "Cancel") {
  return new Promise((resolve) => {
    /** @param {boolean} agreed */
    const answer = (agreed) => {
      shell.set({ questions: shell.questions.filter((other) => other.answer !== answer) });
      resolve(agreed);
    };
    shell.set({ questions: [...shell.questions, { content, yes, no, answer }] });
  });
}

/** Do a handler's work. If it fails, say why, and offer to try again where that may help.
 * @param {() => unknown} work @param {string} [subject] what the message is about */
export async function attempt(work, subject) {
  shell.set({ attempts: shell.attempts + 1 });
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    if (error instanceof Cancelled) return;
    const text = subject ? `${subject}: ${error.message}` : capitalised(error.message);
    const again = { label: "Try again", run: () => attempt(work, subject) };
    notify(text, error instanceof Refusal ? undefined : again);
  } finally {
    shell.set({ attempts: shell.attempts - 1 });
  }
}

/** @param {import("./engine.js").Job} job @param {string} label */
export function progressOf({ progress, cancel }, label) {
  const known = progress?.total ? { max: progress.total, value: progress.done } : {};
  return h(
    "div.waiting",
    h("p.note", { role: "status" }, progress?.text || label),
    h("progress", { ...known, "aria-label": label }),
    button("Cancel", cancel, { class: "small" }),
  );
}

/** What stands in for an answer until it has come: its progress, or why it has not come.
 * @param {import("./engine.js").Answer} answer @param {string} label */
export function waiting({ job, error, retry }, label) {
  if (job) return progressOf(job, label);
  if (!error) return null;
  const again = !(error instanceof Refusal) && button("Try again", retry);
  return h("div.failure", { role: "alert" }, h("p", capitalised(error.message)), again);
}

/** A section that folds, and stays as the player left it. `content` may be a view, which is then
 * drawn only while the section is open.
 * @param {string} title @param {boolean} atFirst @param {(Content | (() => Content))[]} content */
export function fold(title, atFirst, ...content) {
  const open = shell.unfolded[title] ?? atFirst;
  /** @param {Event} event */
  const onclick = (event) => {
    event.preventDefault();
    shell.set({ unfolded: { ...shell.unfolded, [title]: !open } });
  };
  const parts = open && content.map((part) => (typeof part === "function" ? part() : part));
  return h("details", { key: title, open }, h("summary", { onclick }, title), parts);
}

/** @type {(() => void)[]} */
export const effects = [];

/** From a view: do something once this very drawing is on screen. @param {() => void} effect */
export function onceShown(effect) {
  effects.push(effect);
}
