// The game being played: sends each move to the server, and keeps the answer.

import { call } from "./api.js";
import { facts, loadFacts } from "./facts.js";
import { toast } from "./shell.js";
import { stored } from "./store.js";

// The browser keeps its own game apart from the server's file, so neither replaces the other.
const own = stored("game", { game: null, bots: [] });
const served = stored("served-game", { name: null, bots: [], left: false });

export const match = {
  now: null, // the server's latest answer
  get inFile() {
    return Boolean(facts.file?.writable) && !served.left;
  },
  get bots() {
    return (this.inFile ? served : own).bots;
  },
  get hasOwnGame() {
    return own.game !== null;
  },
};

export function seatBot(seat, bot) {
  const bots = match.now.status.players.map((_, index) =>
    index === seat ? bot : match.bots[index],
  );
  (match.inFile ? served : own).set({ bots });
}

/** Take up the game where it stands, if there is one. */
export async function resume() {
  if (facts.file?.writable) {
    await loadFacts();
    const seats = JSON.parse(facts.file.game).players;
    const name = JSON.stringify([facts.file.name, seats]);
    if (served.name !== name) served.set({ name, bots: [], left: false });
  }
  const game = match.inFile ? facts.file.game : own.game;
  match.now = game && (await call("game", { game }));
}

export function returnToFile() {
  served.set({ left: false });
  return resume();
}

/** `source` is `{new: setup}` or `{game: text}`. The game is kept in the browser. */
export async function begin(source, bots = []) {
  match.now = await call("game", source);
  own.set({ game: match.now.game, bots });
  served.set({ left: Boolean(facts.file?.writable) });
}

/** `step` is an `action`, `undo` or `bot_move`. */
export async function advance(step) {
  try {
    const request = { game: match.now.game, bots: match.bots, save: match.inFile, ...step };
    match.now = await call("game", request);
    if (!match.inFile) own.set({ game: match.now.game });
  } catch (error) {
    if (error.status !== 409) throw error;
    toast(error.message);
    await resume();
  }
}
