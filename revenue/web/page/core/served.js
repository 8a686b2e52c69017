// The FILE of `18eu serve`. Other pages and programs may change it, so the page keeps looking.

import { board } from "./board.js";
import { call } from "./engine.js";
import { facts } from "./facts.js";
import { reviewed, reviewGame } from "./review-state.js";
import { banner, page } from "./shell.js";
import { noteGame, takeBoard } from "./sources.js";
import { slice } from "./store.js";

const LOOK_MILLISECONDS = 2000;

/** The file as `api/file` last described it, or null. */
export const served = slice("served", {
  file: /** @type {Api.File | null} */ (null),
  saving: false,
});

/** What outlasts the server: the file's game as last seen, and who played in it. */
export const lastServed = slice(
  "served-game",
  {
    /** @type {string | null} */
    name: null, // the file's name and its players, by which release 8f317d4 knew a game
    /** @type {string | null} */
    game: null,
    /** @type {(string | null)[]} */
    bots: [],
    left: false, // whether Play shows the browser's own game instead
  },
  { keep: "tab" },
);

/** @param {Api.File} file @param {Position} position @returns {import("./sources.js").Sighting} */
function sightingOf({ name, about, writable, stamp }, position) {
  return { name, position, live: writable, about: about ?? { id: name, version: stamp } };
}

/** @param {Api.File | null} file */
export function seeFile(file) {
  if (!file) return;
  const { game, position, bots, writable, error } = file;
  const followed = Boolean(served.file); // it has changed under this page's eyes
  served.set({ file });
  banner("file", error ?? null);
  if (position) noteGame({ ...sightingOf(file, position), followed });
  if (writable && game && bots) lastServed.set({ name: null, game, bots });
}

/** @param {Api.FileRequest} [request] */
export async function lookAtFile(request = {}) {
  const before = served.file;
  const body = { known: before?.stamp, ...request };
  const { file } = await call("file", body, { quiet: true, seconds: 5 });
  // A move made meanwhile is newer than this answer.
  if (file && served.file === before && !served.saving) seeFile(file);
}

/** A server that has just started knows no bots. It takes ours if its game is still theirs. */
function seatsToRestore() {
  const { file } = served;
  const { name, game, bots } = lastServed;
  if (!file?.writable || !file.game || file.bots || !bots.some(Boolean)) return {};
  if (game) return { restore: { game, bots } };
  const known = name === JSON.stringify([file.name, JSON.parse(file.game).players]);
  return known && file.about?.moves ? { restore: { game: file.game, bots } } : {};
}

async function keepLooking() {
  // A look that fails changes nothing, and the next one may succeed.
  if (!document.hidden) await lookAtFile(seatsToRestore()).catch(() => {});
  setTimeout(keepLooking, LOOK_MILLISECONDS);
}

/**
 * The link that `serve` prints opens its file. A reload keeps what the player has done since.
 * @param {string} hash of the link that was opened
 * @returns {string} the one to follow
 */
export function takeServed(hash) {
  const { file } = facts;
  if (!file) return hash;
  seeFile(file);
  keepLooking();
  const known = page.served === file.serving;
  if (known && hash) return hash;
  page.set({ served: file.serving });
  const { name, game, position, writable } = file;
  let mode = "calculator";
  if (writable) {
    lastServed.set({ left: false });
    if (position && file.about?.hints && !board.source.edited)
      takeBoard(sightingOf(file, position));
    mode = "play";
  } else if (game) {
    if (reviewed.game !== game) reviewGame(name, game);
    mode = "review";
  } else if (position && board.source.version !== file.stamp) takeBoard(sightingOf(file, position));
  return hash.includes("=") ? hash : `#${mode}`;
}
