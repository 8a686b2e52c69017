// Opening a file, or beginning a game. The engine tells what it is, and it joins the list.

import { call, Refusal } from "./engine.js";
import { attempt, goTo, notify } from "./shell.js";
import { addBoard, arrive, begin, siteId, subject } from "./subject.js";

/** Show what `api/open` has found.
 * @param {Api.Opened} opened @param {Parameters<typeof arrive>[1]} origin */
export function take(opened, origin) {
  if (!opened.game) addBoard(opened.position, { name: origin.name });
  else if (arrive(opened, origin))
    notify(origin.cut || "That is an older copy. The later moves are kept.");
  if (opened.about?.finished && subject().at === null) goTo("review");
  else goTo(subject().own || (opened.game && !opened.position.company) ? "play" : "run");
}

/** A game that breaks off comes with its moves so far.
 * @param {unknown} error @returns {Promise<{opened: Api.Opened, cut: string}>} */
export async function brokenOff(error) {
  if (!(error instanceof Refusal && error.details.game)) throw error;
  const { game, at, fault } = error.details;
  const opened = await call("open", new Blob([game]), { label: "Opening its first moves…" });
  return { opened, cut: `Move ${at} cannot be replayed (${fault}), so the game stops before it.` };
}

/** @param {Blob | string} content @param {string} [name] */
export function openFile(content, name = content instanceof File ? content.name : "") {
  notify(null);
  const options = { label: `Opening ${name || "it"}…`, lane: "open" };
  return attempt(async () => {
    const { opened, cut } = await call("open", new Blob([content]), options).then(
      (whole) => ({ opened: whole, cut: "" }),
      brokenOff,
    );
    take(opened, { name: nameFor(opened, name), cut });
  }, name || "Pasted text");
}

/** @param {Api.Opened} opened @param {string} file */
function nameFor({ about }, file) {
  if (siteId(about)) return `Game ${siteId(about)}`;
  return file || about?.players?.join(", ") || "A pasted board";
}

/** Start to play, in a game that the browser keeps.
 * @param {Api.GameRequest} source @param {(string | null)[]} [bots] */
export function startGame(source, bots = []) {
  return attempt(async () => {
    const options = { label: "Setting up the game…", lane: "open" };
    const { game, about } = await call("game", source, options);
    begin({ name: about.players?.join(", "), game, about, bots, own: true });
    goTo("play");
  });
}
