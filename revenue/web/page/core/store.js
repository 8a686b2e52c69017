// The page's one store. All state lies in its slices, and every change draws the page again.

import { read, watchOtherTabs, write } from "./storage.js";

/** @type {Map<string, () => void>} */
const slices = new Map(); // each with the function that takes over what another tab has written
/** @type {Set<string>} */
const unkept = new Set();
let listener = () => {};

/** @param {() => void} draw */
export function subscribe(draw) {
  listener = draw;
}

export const changed = () => listener();

/** Whether some work could not be stored, and would go with a reload. */
export const hasUnkeptWork = () => unkept.size > 0;

/** @param {string} name @param {boolean} kept whether the browser has stored it */
export const noteKept = (name, kept) => (kept ? unkept.delete(name) : unkept.add(name));

function followOtherTabs() {
  for (const follow of slices.values()) follow();
}

watchOtherTabs(followOtherTabs);

/**
 * A named part of the state. Replace its values through `set`; never change them in place.
 * With `keep` it outlasts a reload, and `migrate` brings what an older release stored up to date.
 * @template {object} T @template [Old=never]
 * @param {string} name
 * @param {T} defaults
 * @param {{keep?: import("./storage.js").Keep, migrate?: (stored: Old) => object}} [options]
 * @returns {Readonly<T> & {set: (changes: Partial<T>) => void}}
 */
export function slice(name, defaults, { keep, migrate } = {}) {
  if (slices.has(name)) throw new Error(`two slices are named ${name}`);
  /** @type {string | null} */
  let seen = null;
  const state = {
    ...defaults,
    /** @param {Partial<T>} changes */
    set(changes) {
      Object.assign(state, changes);
      if (keep) {
        const text = JSON.stringify(state);
        const kept = write(name, keep, text);
        if (kept) seen = text;
        noteKept(name, kept);
      }
      changed();
    },
  };
  const load = () => {
    const text = keep && read(name, keep);
    if (!text || text === seen) return;
    seen = text;
    Object.assign(state, usable(text, defaults, migrate));
    changed();
  };
  load();
  slices.set(name, keep === "browser" ? load : () => {});
  return state;
}

/** @param {unknown} value */
const kindOf = (value) => Object.prototype.toString.call(value);

/** The stored fields that are of the kind of their default.
 * @template Old @param {string} text @param {object} defaults @param {(stored: Old) => object} [migrate] */
function usable(text, defaults, migrate) {
  try {
    const stored = migrate ? migrate(JSON.parse(text)) : JSON.parse(text);
    const fitting = Object.entries(defaults).filter(
      ([key, value]) => key in stored && (value === null || kindOf(value) === kindOf(stored[key])),
    );
    return Object.fromEntries(fitting.map(([key]) => [key, stored[key]]));
  } catch {
    return {};
  }
}
