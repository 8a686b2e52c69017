// Runs that players have tapped out. Each is kept under a key: the company, or the moment of a
// game that waits for it. So no change of the board, the company or the game loses one.

import { companyFacts, facts } from "./facts.js";
import { undoable } from "./history.js";
import { placeLabel } from "./names.js";
import { passing } from "./passing.js";
import { notify } from "./shell.js";
import { slice } from "./store.js";

const UNDO_DEPTH = 60;
const KEPT_MOMENTS = 6; // of games, so that a run outlasts a few moves taken back

/**
 * A route's `stops` may include plain hexes that it passes. With `bare`, no town is added to them.
 * @typedef {{train: string, stops: string[]}} Tapped
 * @typedef {{active: number, routes: Tapped[], pullman: string[], bare?: boolean}} Draft
 */

export const tapped = slice(
  "checker",
  {
    /** @type {Record<string, Draft>} */
    drafts: {},
    key: "", // of the draft that changed last
    changedAt: 0,
    /** @type {{key: string}[]} */
    past: [],
    /** @type {{key: string}[]} */
    future: [],
  },
  {
    keep: "tab",
    // Release 8f317d4 kept one draft.
    migrate: (/** @type {{draft?: {owner: string}}} */ { draft, ...stored }) =>
      draft ? { drafts: { [draft.owner]: draft } } : stored,
  },
);

const steps = undoable(() => tapped, tapped.set, ["drafts", "key", "changedAt"], UNDO_DEPTH);

/** Undo and redo, each only if it would change this draft. @param {string} key */
export const draftSteps = (key) => ({
  undo: tapped.past.length && tapped.key === key ? steps.undo : undefined,
  redo: tapped.future.at(-1)?.key === key ? steps.redo : undefined,
});

/** Release 8f317d4 kept the run of Play apart, with the text of its game. */
const oldPlay = slice("play", { game: null, draft: null }, { keep: "browser" });

/** True if that run is for this game, and is now its draft. @param {string} key @param {Api.Moment} now */
export function adoptOldDraft(key, { game, status }) {
  if (!oldPlay.draft || oldPlay.game !== game) return false;
  changeDraft(key, status.position, (draft) => Object.assign(draft, oldPlay.draft));
  oldPlay.set({ game: null, draft: null });
  return true;
}

/** The draft for the trains that the company has now, and the routes of trains that it has lost.
 * @param {string} key @param {Position} position @returns {Draft & {spare: Tapped[]}} */
export function draftOf(key, position) {
  const owned = position.companies[position.company ?? ""].trains;
  const kept = tapped.drafts[key] ?? { active: 0, routes: [], pullman: [] };
  const spare = [...kept.routes];
  const routes = owned
    .filter((train) => train !== "P")
    .map((train) => {
      const index = spare.findIndex((route) => route.train === train);
      return index < 0 ? { train, stops: [] } : spare.splice(index, 1)[0];
    });
  const pullman = owned.filter((train) => train === "P").map((_, i) => kept.pullman[i] ?? "");
  const active = Math.max(routes.indexOf(kept.routes[kept.active]), 0);
  return { active, routes, pullman, bare: kept.bare, spare: spare.filter((r) => r.stops.length) };
}

/** Let `alter` change a copy of a draft, as one step that can be undone.
 * @param {string} key @param {Position} position @param {(draft: Draft) => unknown} alter */
export function changeDraft(key, position, alter) {
  const { spare, ...draft } = structuredClone(draftOf(key, position));
  alter(draft);
  // What was chosen for a route goes with it.
  const places = [...draft.routes, ...spare].flatMap(({ stops }) => stops);
  draft.pullman = draft.pullman.map((hex) => (places.includes(hex) ? hex : ""));
  if (!places.length) draft.bare = false;
  const drafts = { ...tapped.drafts };
  const moments = Object.keys(drafts).filter((other) => !companyFacts(other));
  for (const old of moments.slice(0, -KEPT_MOMENTS)) delete drafts[old];
  drafts[key] = { ...draft, routes: [...draft.routes, ...spare] };
  steps.change({ drafts, key, changedAt: Date.now() });
}

/** Add a place to the chosen train's route, or take it off if it is the last stop or a plain hex.
 * @param {string} key @param {Position} position @param {string} hex */
export function tapPlace(key, position, hex) {
  const { routes, active } = draftOf(key, position);
  const stops = routes[active]?.stops;
  const plain = !facts.hexes[hex].stop;
  if (!stops) notify("This company has no train.");
  else if (plain && !stops.length) notify("A route starts at a city, town, port or red area.");
  else if (plain && !position.tiles[hex] && !facts.hexes[hex].centres.length) {
    notify(`${placeLabel(hex)} has no track.`);
  } else {
    const next = afterTap(position, stops, hex);
    if (!next)
      return notify(`The track on ${placeLabel(hex)} does not lead to this route's stops.`);
    changeDraft(key, position, (draft) => {
      draft.routes[active].stops = next;
    });
  }
}

/** @param {Position} position @param {string[]} places @param {string} hex */
function afterTap(position, places, hex) {
  if (isStop(hex)) return places.at(-1) === hex ? places.slice(0, -1) : [...places, hex];
  if (places.includes(hex)) return places.filter((place) => place !== hex);
  return passing(position, places, hex);
}

/** A route up to its last stop. With fewer than two stops it is unfinished, not wrong, and null.
 * @param {Tapped} route */
export function finished({ train, stops }) {
  const [first, last] = [stops.findIndex(isStop), stops.findLastIndex(isStop)];
  return first < last ? { train, stops: stops.slice(first, last + 1) } : null;
}

/** @param {string} hex @returns {boolean} */
export const isStop = (hex) => facts.hexes[hex].stop;

/** @param {Draft} draft */
export function runOf({ routes, pullman }) {
  const ready = routes.flatMap((route) => finished(route) ?? []);
  const visited = ready.flatMap(({ stops }) => stops);
  return { routes: ready, pullman: pullman.filter((hex) => visited.includes(hex)) };
}
