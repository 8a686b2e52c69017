// Opening a file. The engine tells what it is.

import { replaceBoard } from "./board.js";
import { call, Refusal } from "./engine.js";
import { reviewGame } from "./review-state.js";
import { attempt, goTo, notify } from "./shell.js";
import { noteGame } from "./sources.js";

/** Show what `api/open` has found. @param {string} name @param {Api.Opened} opened */
export function take(name, { position, game, about }) {
  if (game && about) {
    noteGame({ name, about, position });
    reviewGame(name, game);
  } else replaceBoard(position, { name });
  goTo(game ? "review" : "calculator");
}

/** @param {Blob | string} content @param {string} [name] */
export function openFile(content, name = content instanceof File ? content.name : "Pasted text") {
  notify(null);
  const options = { label: `Opening ${name}…`, lane: "open" };
  /** @param {Blob | string} file */
  const open = async (file) => take(name, await call("open", new Blob([file]), options));
  return attempt(async () => {
    try {
      await open(content);
    } catch (error) {
      // A game that breaks off comes with its moves so far.
      if (!(error instanceof Refusal && error.details.game)) throw error;
      await open(error.details.game);
      notify(`${name}: ${error.message}`, { label: "Close", run: () => {} });
    }
  }, name);
}
