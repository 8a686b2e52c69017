// The game being played: sends each move to the server, and keeps the answer.

import { call } from "./api.js";
import { facts, loadFacts } from "./facts.js";
import { toast } from "./shell.js";
import { shared, stored } from "./store.js";

// The browser keeps its own game apart from the server's file, so neither replaces the other.
const own = shared("game", { game: null, bots: [] });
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
  // The text stays as it is kept, so that `advance` can tell whether another tab has changed it.
  match.now = game && { ...(await call("game", { game })), game };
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

/** `step` is an `action`, `undo` or `bot_move`. False if the game has moved on elsewhere. */
export async function advance(step) {
  try {
    const { game } = match.now;
    const next = await call("game", { game, bots: match.bots, save: match.inFile, ...step });
    if (!match.inFile && own.game !== game) {
      return await catchUp("Another tab has moved in this game, so your move was not made.");
    }
    match.now = next;
    if (!match.inFile) own.set({ game: next.game });
    return true;
  } catch (error) {
    if (error.status !== 409) throw error;
    return catchUp(error.message);
  }
}

async function catchUp(message) {
  toast(message);
  await resume();
  return false;
}
