// Brings what releases 8f317d4 and 907d12a stored into the list of recent boards and games.
// Their keys are left as they are, so nothing is lost where the browser has no room for the list.

import { add, itemOf } from "./recent.js";
import { read, write } from "./storage.js";
import { hasUnkeptWork } from "./store.js";
import { select } from "./subject.js";

/**
 * @typedef {import("./recent.js").Item} Item
 * @typedef {Partial<Item> & {position: Position, pins?: Api.Route[],
 *   source?: {name: string, where?: string, edited?: boolean}}} OldStep
 */

/** @param {string} name */
function stored(name) {
  try {
    return JSON.parse(read(name, "tab") ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/** Release 8f317d4 kept the pins of one company, and no source. @param {OldStep} step */
function upToDate({ position, pins, pinned = {}, guessed = {}, source }) {
  return {
    name: [source?.name ?? "An earlier visit", source?.where].filter(Boolean).join(", "),
    step: {
      position,
      pinned: pins?.length ? { [position.company ?? ""]: pins } : pinned,
      guessed,
      edited: source ? Boolean(source.edited) : true,
    },
  };
}

/** One history of undo ran through all the boards that were opened. Each now gets its own part.
 * @returns {(Partial<Item> & {shown: boolean})[]} */
function boards() {
  const { past = [], future = [], ...now } = stored("board");
  if (!now.position) return [];
  const steps = [...past, now, ...future.toReversed()].map(upToDate);
  const starts = [...steps.keys()].filter((index) => steps[index].name !== steps[index - 1]?.name);
  return starts.map((start, index) => {
    const own = steps.slice(start, starts[index + 1]).map(({ step }) => step);
    const shown = past.length >= start && past.length < start + own.length;
    const at = shown ? past.length - start : own.length - 1;
    const history = { past: own.slice(0, at), future: own.slice(at + 1).reverse() };
    return { name: steps[start].name, ...own[at], ...history, shown };
  });
}

/** A review stood after the step with this index, or just before it if it is a run. A step is all the
 * moves with one id. @param {{game: string, step?: number | null}} review */
function placeOf({ game, step }) {
  /** @type {{id: number, action: string}[]} */
  const moves = JSON.parse(game).actions;
  if (typeof step !== "number") return null;
  const ids = [...new Set(moves.map(({ id }) => id))];
  const isRun = moves.some(({ id, action }) => id === ids[step] && action.startsWith("run"));
  return ids[isRun ? step : step + 1] ?? null;
}

/** @returns {{view: string} | undefined} where the player was, if there was anything to take */
export function takeEarlier() {
  if (read("earlier", "browser")) return undefined;
  const [play, review, served] = ["game", "review", "served-game"].map(stored);
  const { mode } = stored("page");
  const taken = /** @type {Record<string, string>} */ ({});
  let count = 0;
  /** Keys are fixed, so a second attempt lists nothing twice. @param {Partial<Item>} fields */
  const list = (fields) => {
    const key = `earlier-${count++}`;
    return (itemOf(key) ?? add({ ...fields, key })).key;
  };
  /** @param {string} name @param {{game?: string, bots?: Item["bots"]}} [old] */
  const listGame = (name, old) =>
    old?.game ? list({ name, game: old.game, bots: old.bots ?? [], own: true }) : "";
  const parts = [
    () => {
      // Of the games that were seen before the last, only the boards were kept.
      for (const { name, position, live } of stored("newest").games ?? [])
        if (!live && name !== review.name) list({ name: `The board of ${name}`, position });
    },
    () => {
      for (const { shown, ...board } of boards()) {
        const untouched = board.name === "The start of a game" && !board.edited && !shown;
        const key = untouched ? "" : list(board);
        if (shown) taken.board = key;
      }
    },
    () => listGame("The game before the last", play.replaced),
    () => listGame("The served game", served),
    () => {
      taken.play = listGame("The game in Play", play);
    },
    () => {
      if (!review.game) return;
      const followed = stored("following").name === review.name;
      const [name, game, at] = [review.name, review.game, placeOf(review)];
      taken.review = list({ name, game, at, followed });
    },
  ];
  for (const part of parts) {
    try {
      part();
    } catch {
      // One damaged key must not keep the others out.
    }
  }
  if (!hasUnkeptWork()) write("earlier", "browser", "true");
  const key = taken[mode] || (review.inPlay && taken.play) || taken.board || taken.play;
  if (!key) return undefined;
  select(key);
  return { view: mode === "calculator" ? "run" : mode };
}
