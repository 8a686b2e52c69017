// The list of recent boards and games. Each is stored under a key of its own, so no tab overwrites
// what another has added, and only `forget` ever takes one away.

import { namesOf, read, remove, watchOtherTabs, write } from "./storage.js";
import { changed, noteKept } from "./store.js";

const PREFIX = "recent.";

/**
 * One subject: a start with its moves, a place among them, and a line of what-ifs from there.
 * @typedef {object} Item
 * @property {string} key
 * @property {string} name
 * @property {number} usedAt
 * @property {number} changedAt
 * @property {Position} [position] the start of a bare board
 * @property {string} [game] or else the text of a saved game
 * @property {Api.About} [about] what the engine has last said of that game
 * @property {number | null} at the id of the move that it stands before; null is the latest
 * @property {Api.WhatIf[]} whatIfs
 * @property {boolean} trying whether changes to a bare board are what-ifs
 * @property {string | null} company the one asked about; null is the one whose turn it is
 * @property {Record<string, Api.Route[]>} pinned by company
 * @property {string[]} goals the places that a plan must reach
 * @property {Record<string, number[]>} guessed tiles that tracing had to guess, with their sure sides
 * @property {import("./phases.js").Rusted[]} rusted they return if the phase goes back
 * @property {string} ownPhase the phase that the player gave, if a piece has since moved it on
 * @property {boolean} edited
 * @property {Partial<Item>[]} past
 * @property {Partial<Item>[]} future
 * @property {boolean} own whether moves are made here for real
 * @property {(string | null)[]} bots by seat, a kind of bot or null for a person
 * @property {{game: string, moves: number[]} | null} undone the game before moves were taken back,
 *   and the last move of each moment that Redo returns to
 * @property {string} cut why the game breaks off before its end
 * @property {string} file the name of the file of `serve` that holds it
 * @property {boolean} followed whether it is kept up to date from 18xx.games
 */

/** @type {Item} */
const BLANK = {
  ...{ key: "", name: "", usedAt: 0, changedAt: 0, at: null, whatIfs: [], trying: false },
  ...{ company: null, pinned: {}, goals: [], guessed: {}, rusted: [], ownPhase: "", edited: false },
  ...{ past: [], future: [], own: false, bots: [], undone: null, cut: "", file: "" },
  followed: false,
};

/** By key, each with the text that it is stored as; none if the browser has refused it.
 * @type {Map<string, {item: Item, text?: string}>} */
const known = new Map();

/** Take over what another tab has stored for an item. @param {string} key */
function reread(key) {
  const [text, mine] = [read(PREFIX + key, "browser") ?? "", known.get(key)];
  if (mine && (!mine.text || mine.text === text)) return;
  try {
    const item = { ...BLANK, ...JSON.parse(text), key };
    if (item.game || item.position) known.set(key, { item, text });
  } catch {
    // What is damaged stays in the storage, and off the list.
  }
}

/** Take over what other tabs have stored or deleted. */
export function refresh() {
  const keys = namesOf(PREFIX).map((name) => name.slice(PREFIX.length));
  for (const [key, { text }] of known) if (text && !keys.includes(key)) known.delete(key);
  for (const key of keys) reread(key);
  changed();
}

refresh();
watchOtherTabs(refresh);

/** The last used comes first. */
export const recent = () =>
  [...known.values()].map(({ item }) => item).sort((a, b) => b.usedAt - a.usedAt);

/** @param {string} key */
export const itemOf = (key) => known.get(key)?.item;

/** Later than all that is listed, however coarse the clock is. */
export const nextTime = () =>
  Math.max(Date.now(), ...recent().map((item) => Math.max(item.usedAt, item.changedAt) + 1));

/** Give up the undo steps of the item that was used longest ago. False if there are none to give up.
 * @param {string} except */
function makeRoom(except) {
  const old = recent().findLast(({ key, past }) => key !== except && past.length > 0);
  if (!old) return false;
  const item = { ...old, past: [] };
  const text = JSON.stringify(item);
  const kept = write(PREFIX + item.key, "browser", text);
  if (kept) known.set(item.key, { item, text });
  return kept;
}

/** @param {Item} item */
function store(item) {
  const text = JSON.stringify(item);
  const save = () => write(PREFIX + item.key, "browser", text);
  let kept = save();
  while (!kept && makeRoom(item.key)) kept = save();
  known.set(item.key, { item, text: kept ? text : undefined });
  noteKept(PREFIX + item.key, kept);
  changed();
  return item;
}

/** @param {Partial<Item>} fields */
export function add(fields) {
  const key = Math.random().toString(36).slice(2);
  return store({ ...BLANK, key, usedAt: nextTime(), ...fields });
}

/** @param {string} key @param {Partial<Item>} changes */
export function update(key, changes) {
  reread(key); // a tab that has slept may not have heard of the other tabs' moves yet
  const item = itemOf(key);
  if (item) store({ ...item, ...changes });
}

/** @param {string} key */
export function forget(key) {
  known.delete(key);
  remove(PREFIX + key);
  noteKept(PREFIX + key, true);
  changed();
}
