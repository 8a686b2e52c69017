// The board that the Calculator, the Checker and Advice share, with its pins, source and past.

import { tokenHex } from "./facts.js";
import { undoable } from "./history.js";
import { companyName, listed, placeName } from "./names.js";
import { earlier, phaseNews, phaseOfPieces, rust } from "./phases.js";
import { notify } from "./shell.js";
import { slice } from "./store.js";

/**
 * Where a board came from. One from a game has the moment `where` it was taken, and the `game`,
 * `version` and number of `moves` that `sources.js` knew that game by.
 * @typedef {{name: string, edited?: boolean, where?: string, game?: string, version?: string,
 *   moves?: number}} Source
 */

const NO_HISTORY = { pinned: {}, guessed: {}, rusted: [], ownPhase: "" };

/** Release 8f317d4 kept the pins of one company, and no source.
 * @typedef {{position: Position, pins?: Api.Route[]}} Stored @param {Stored} step */
function upToDate({ pins, ...step }) {
  const pinned = pins?.length ? { [step.position.company ?? ""]: pins } : {};
  return { ...NO_HISTORY, pinned, source: { name: "An earlier visit", edited: true }, ...step };
}

export const board = slice(
  "board",
  {
    position: /** @type {Position} */ (/** @type {unknown} */ (null)),
    /** By company. @type {Record<string, Api.Route[]>} */
    pinned: {},
    /** Tiles that tracing had to guess, each with the sides that are sure. @type {Record<string, number[]>} */
    guessed: {},
    /** They return if the phase goes back. @type {import("./phases.js").Rusted[]} */
    rusted: [],
    ownPhase: "", // the phase that the player gave, if a tile or a train has since moved it on
    /** @type {Source} */
    source: { name: "" },
    changedAt: 0,
    /** @type {object[]} */
    past: [],
    /** @type {object[]} */
    future: [],
  },
  {
    keep: "browser",
    migrate: (/** @type {Stored & {past?: Stored[], future?: Stored[]}} */ stored) => ({
      ...upToDate(stored),
      past: stored.past?.map(upToDate),
      future: stored.future?.map(upToDate),
    }),
  },
);

const steps = undoable(board, [
  "position",
  "pinned",
  "guessed",
  "rusted",
  "ownPhase",
  "source",
  "changedAt",
]);
export const { undo, redo } = steps;

/** Say what the last step has dropped, and offer to take it back. @param {string} text */
function confess(text, label = "Bring it back") {
  const at = board.changedAt;
  notify(text, { label, run: () => board.changedAt === at && undo() });
}

/**
 * Let `alter` change a copy of the position, as one step that can be undone.
 * With `startsPhase`, a tile or a train that is ahead of the phase moves it on.
 * @param {(position: Position, guessed: Record<string, number[]>) => unknown} alter
 */
export function edit(alter, { startsPhase = false } = {}) {
  const before = board.position;
  const [position, guessed] = [structuredClone(before), { ...board.guessed }];
  alter(position, guessed);
  const chosen = position.phase !== before.phase;
  const ownPhase = chosen ? "" : followPieces(position, startsPhase);
  const [were, moved] = [board.rusted, position.phase !== before.phase];
  const rusted = moved ? rust(position, were) : were;
  const same = (/** @type {object} */ apart) =>
    JSON.stringify({ ...position, ...apart }) === JSON.stringify({ ...before, ...apart });
  if (same({})) return board.set({ guessed });
  // Asking for another company's run leaves the board as it is.
  const source = same({ company: null }) ? board.source : { ...board.source, edited: true };
  steps.change({ position, guessed, rusted, ownPhase, source });
  const lost = lostTokens(before, position);
  const off = lost.length ? `Off the map: ${listed(lost)}.` : "";
  if (moved && (!chosen || rusted.length !== were.length)) {
    confess(`${phaseNews(before, position, were, rusted)} ${off}`, "Take that back");
  } else if (off) confess(off);
  else notify(null);
}

/** A phase that a piece has started goes back with that piece. It gives the board's `ownPhase`.
 * @param {Position} position @param {boolean} startsPhase */
function followPieces(position, startsPhase) {
  const own = board.ownPhase || position.phase;
  const due = phaseOfPieces(position, own, board.rusted);
  position.phase = startsPhase ? due : earlier(due, position.phase);
  return position.phase === own ? "" : own;
}

/** @param {Position} before @param {Position} after */
function lostTokens(before, after) {
  return Object.entries(before.companies).flatMap(([name, { tokens }]) => {
    const left = (after.companies[name]?.tokens ?? []).map(tokenHex);
    const gone = tokens.map(tokenHex).filter((hex) => {
      const index = left.indexOf(hex);
      return index < 0 || !left.splice(index, 1);
    });
    return gone.map((hex) => `${companyName(name)}'s token in ${placeName(hex)}`);
  });
}

/** @param {Position} position @param {Source} source */
export function replaceBoard(position, source) {
  const fresh = { position, source, ...NO_HISTORY };
  const pins = Object.values(board.pinned).some((routes) => routes.length);
  const work = [board.source.edited && "your edits", pins && "your pins"].filter(Boolean);
  const old = board.source.name;
  steps.change(fresh);
  if (work.length) confess(`This replaces the last board (${old}), with ${work.join(" and ")}.`);
}

/** The pins of the company that runs. */
export const pins = () => board.pinned[board.position.company ?? ""] ?? [];

/** @param {Api.Route[]} routes */
export function setPins(routes) {
  steps.change({ pinned: { ...board.pinned, [board.position.company ?? ""]: routes } });
}
