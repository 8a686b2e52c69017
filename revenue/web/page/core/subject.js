// The page's one subject: the item of the list that is open, its place, and its what-ifs.

import { undoable } from "./history.js";
import { add, itemOf, nextTime, recent, update } from "./recent.js";
import { slice } from "./store.js";

/** @typedef {import("./recent.js").Item} Item */

const UNDO_DEPTH = 200;
/** @type {(keyof Item)[]} */
const OF_THE_BOARD = ["position", "guessed", "rusted", "ownPhase", "edited"];

const opened = slice("subject", { key: "" }, { keep: "tab" });

/** @type {Item | undefined} */
let supposed;

/** None before the first visit has chosen one, or after it was deleted. */
export const openItem = () => supposed ?? itemOf(opened.key);

/** While `look` runs, which must change nothing, the subject seems to have these changes.
 * @param {Partial<Item>} changes @param {() => unknown} look */
export function supposing(changes, look) {
  supposed = { ...subject(), ...changes };
  try {
    look();
  } finally {
    supposed = undefined;
  }
}

/** For the views and their handlers, which are only there while one is open. */
export const subject = () => /** @type {Item} */ (openItem());

/** @param {string} key */
export function select(key) {
  opened.set({ key });
  update(key, { usedAt: nextTime() });
}

/** @param {Partial<Item>} fields */
export const begin = (fields) => select(add(fields).key);

/** A change that Undo leaves alone. @param {Partial<Item>} changes */
export const set = (changes) => update(opened.key, changes);

const steps = undoable(
  subject,
  set,
  [...OF_THE_BOARD, "whatIfs", "trying", "pinned", "changedAt"],
  UNDO_DEPTH,
);

/** One step that can be undone. @param {Partial<Item>} changes */
export const change = (changes) => steps.change({ ...changes, changedAt: nextTime() });

export const { undo, redo } = steps;

/** What the engine is asked about. @returns {Api.SubjectRequest} */
export function request({ position, game, at, whatIfs } = subject()) {
  const start = game ? { game, ...(at === null ? {} : { at }) } : { position };
  return whatIfs.length ? { ...start, what_ifs: whatIfs } : start;
}

/** As `request`, for the questions that only a game answers. */
export const gameRequest = () => /** @type {Api.HintRequest} */ (request());

/** Whether a change is a what-if, and not the setting up of a bare board. */
export const isTrying = ({ game, trying, whatIfs } = subject()) =>
  Boolean(game) || trying || whatIfs.length > 0;

/** Whether a move made now is a real one. */
export const isLive = ({ own, at, whatIfs } = subject()) => own && at === null && !whatIfs.length;

/** @param {Api.WhatIf[]} whatIfs */
export const tryOut = (...whatIfs) => change({ whatIfs: [...subject().whatIfs, ...whatIfs] });

/** @param {number} index */
export const dropWhatIf = (index) => change({ whatIfs: subject().whatIfs.toSpliced(index, 1) });

export const dropWhatIfs = () => change({ whatIfs: [], trying: false });

/** Keep the what-ifs as the engine has tied them to what they were tried on, so that they lapse
 * when that is gone. True if that changes them. @param {Api.Tried[]} line */
export function tie(line) {
  const whatIfs = line.map((tried) => tried.what_if);
  const differ = JSON.stringify(whatIfs) !== JSON.stringify(subject().whatIfs);
  if (differ) set({ whatIfs });
  return differ;
}

/** The what-ifs come along, and so can be seen at any moment. @param {number | null} at */
export const goToMove = (at) => set({ at, company: null });

/** A board that is listed already, and untouched, is not listed twice.
 * @param {Position} position @param {Partial<Item>} fields */
export function addBoard(position, fields) {
  const look = (/** @type {Partial<Item>} */ item) =>
    JSON.stringify([item.name, item.position, item.pinned ?? {}, item.whatIfs ?? []]);
  const same = recent().find((item) => look(item) === look({ position, ...fields }));
  if (same) select(same.key);
  else begin({ position, ...fields });
}

/** Whether one game is the other, or the other after more moves.
 * @param {string} later @param {string} earlier the texts of saved games */
export function continues(later, earlier) {
  const [long, short] = [later, earlier].map((text) => {
    const { players, rules, options, table, actions } = JSON.parse(text);
    const moves = actions.map((/** @type {{action: unknown}} */ { action }) => action);
    return [[players, rules, options, table], ...moves].map((part) => JSON.stringify(part));
  });
  return short.every((part, index) => part === long[index]);
}

/** @param {Api.About} [about] */
export const siteId = (about) => about?.id.match(/^site (.+)$/)?.[1];

/** A game of 18xx.games is known by its id, and any other by its moves.
 * @param {string} game @param {Api.About} about */
function listedAs(game, about) {
  return recent().find((item) => {
    if (!item.game || (siteId(about) && item.own)) return false;
    if (item.game === game) return true;
    if (siteId(about)) return item.about?.id === about.id;
    const related = continues(item.game, game) || (!item.file && continues(game, item.game));
    return item.about?.id === about.id && related;
  });
}

/**
 * List and open a game that has come in. One that is listed grows, and is never set back by an older
 * copy: that is shown as a moment of it. A `fetched` one is the newest, whatever was undone in it.
 * @param {Api.Opened} opened
 * @param {{name: string, cut?: string, fetched?: boolean}} origin
 * @returns {boolean} whether it was an older copy
 */
export function arrive({ game, about, at = null }, { name, cut = "", fetched = false }) {
  if (!game || !about) return false;
  const item = listedAs(game, about);
  if (!item) {
    begin({ name, game, about, at, cut, own: !siteId(about) });
    return false;
  }
  const older = !fetched && (about.latest ?? 0) < (item.about?.latest ?? 0);
  select(item.key);
  if (!older) set({ game, about, cut, undone: game === item.game ? item.undone : null });
  const moves = about.moves ?? 0;
  goToMove(at ?? (older && moves < (item.about?.moves ?? 0) ? moves + 1 : null));
  return older;
}

/** The game has gone on elsewhere. The place and the what-ifs stay.
 * @param {string} key @param {string} game @param {Api.About} about */
export function grow(key, game, about, cut = "") {
  const item = itemOf(key);
  if (!item) return;
  const at = item.at !== null && item.at <= (about.moves ?? 0) ? item.at : null;
  update(key, { game, about, at, cut, undone: game === item.game ? item.undone : null });
}
