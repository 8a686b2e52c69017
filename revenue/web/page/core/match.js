// The game in Play: its text, who sits where, and the making of moves.

import { consentTo } from "./consent.js";
import { call, Failure, query, Refusal, remember } from "./engine.js";
import { lastServed, lookAtFile, seeFile, served } from "./served.js";
import { ask, attempt, goTo, notify } from "./shell.js";
import { noteGame } from "./sources.js";
import { followOtherTabs, slice } from "./store.js";

/** @typedef {(string | null)[]} Bots by seat, a kind of bot or null for a person */

// The browser keeps its own game apart from the server's file, so neither replaces the other.
const own = slice(
  "game",
  {
    /** @type {string | null} */
    game: null,
    /** @type {Bots} */
    bots: [],
    /** The game that this one has replaced. @type {{game: string, bots: Bots} | null} */
    replaced: null,
  },
  { keep: "browser" },
);

export const moving = slice("moving", {
  /** The move that is under way. @type {Promise<unknown> | null} */
  now: null,
  /** The game on screen, which is the one that a tap is meant for. @type {Api.Moment | null} */
  shown: null,
  /** Games that Undo has left, each with the game that it went to. @type {string[][]} */
  undone: [],
});

export const match = {
  /** @returns {boolean} */
  get inFile() {
    return Boolean(served.file?.writable) && !lastServed.left;
  },
  /** @returns {string | null} */
  get game() {
    return this.inFile ? (served.file?.game ?? null) : own.game;
  },
  /** @returns {Bots} */
  get bots() {
    return this.inFile ? (served.file?.bots ?? []) : own.bots;
  },
  /** @returns {string} */
  get name() {
    return (this.inFile && served.file?.name) || "The game in Play";
  },
  get replaced() {
    return this.inFile ? null : own.replaced;
  },
};

/** For a view: what `api/game` says of the game as it stands. */
export const standing = () => query("game", { game: match.game ?? "" });

/** @param {Api.Moment} answer */
function keep(answer, changes = {}) {
  const { game, about, status, file } = answer;
  remember("game", { game }, { ...answer, question: null });
  if (file) return seeFile(file);
  own.set({ game, ...changes });
  noteGame({ name: "The game in Play", about, position: status.position, live: true });
}

/** @param {number} seat @param {string | null} bot */
export function seatBot(seat, bot) {
  const seats = Math.max(match.bots.length, seat + 1);
  const bots = Array.from({ length: seats }, (_, i) =>
    i === seat ? bot : (match.bots[i] ?? null),
  );
  if (!match.inFile) return own.set({ bots });
  const request = { seat: { game: match.game ?? "", bots } };
  const seatThem = async () => seeFile((await call("file", request)).file);
  return attempt(() => alone(seatThem));
}

export const returnToFile = () => lastServed.set({ left: false });

/** Change places with the game that was replaced. */
export function bringBack() {
  const { game, bots, replaced } = own;
  if (replaced && game) own.set({ ...replaced, replaced: { game, bots } });
}

/**
 * Start to play, in a game that the browser keeps. Resolves to whether that was done.
 * @param {Api.GameRequest} source
 * @param {Bots} [bots]
 */
export async function begin(source, bots = []) {
  let begun = false;
  await attempt(async () => {
    const answer = await call("game", source, { label: "Setting up the game…", lane: "begin" });
    const replacing = own.game !== null && own.game !== answer.game;
    const warning = "This replaces the game that this browser keeps.";
    if (replacing && !(await ask(warning, "Replace it"))) return;
    await alone(async () => {
      if (served.file?.writable) lastServed.set({ left: true });
      keep(answer, {
        bots,
        replaced: replacing ? { game: own.game ?? "", bots: own.bots } : own.replaced,
      });
    });
    goTo("play");
    if (replacing)
      notify("The last game is put aside.", { label: "Bring it back", run: bringBack });
    begun = true;
  });
  return begun;
}

/** Work on the game, after whatever is under way. @param {() => Promise<unknown>} work */
export async function alone(work) {
  while (moving.now) await moving.now;
  const done = work();
  moving.set({ now: done.catch(() => {}).then(() => moving.set({ now: null })) });
  return done;
}

/**
 * One request. Resolves to its answer, or to null if the game has moved on elsewhere.
 * @param {Api.GameRequest} step an `action`, `undo`, `bot_move` or `become`
 */
export async function advance(step) {
  const { game, bots, inFile } = match;
  /** @param {string} where */
  const overtaken = (where) => {
    if (!step.bot_move) notify(`${where}, so your move was not made.`);
    return null;
  };
  let answer;
  try {
    served.set({ saving: inFile });
    const request = { game, ...(inFile ? { save: true } : { bots }), ...step };
    const label = step.bot_move ? "The bot is thinking…" : "Making the move…";
    answer = await call("game", request, { label }).finally(() => served.set({ saving: false }));
  } catch (error) {
    if (error instanceof Refusal && error.status === 409) {
      await lookAtFile();
      return overtaken(`${match.name} has other moves by now`);
    }
    if (error instanceof Failure) {
      error.message += inFile
        ? " If the move has reached the file, it shows here when the server is back."
        : " The move was not made.";
    }
    throw error;
  }
  followOtherTabs();
  if (!inFile && own.game !== game) return overtaken("Another tab has moved in this game");
  if (!answer.question) keep(answer);
  return answer;
}

/**
 * A person's moves, each an `action`, with the consent that they need. They are meant for the game
 * on screen, and are dropped if that is no longer the game.
 * @param {Api.GameRequest[]} steps
 */
export function move(...steps) {
  let now = moving.shown;
  if (moving.now || !now) return;
  const left = [...steps];
  const work = async () => {
    while (left.length && now?.game === match.game) {
      if (!(await consentTo(left[0].action, now.status, match.bots))) return;
      if (now.game !== match.game)
        return notify("The game has moved on, so your move was not made.");
      now = await advance(left[0]);
      left.shift();
    }
  };
  return attempt(() => alone(work));
}

/** Go back to a person's last move. */
export async function undoMove() {
  const before = moving.shown;
  if (!before?.status.actions) return;
  const work = async () => {
    // Bots may move on while this waits, but those moves are taken back too.
    const [left, lines] = [match.game ?? "", before.log];
    const answer = await advance({ undo: true });
    if (!answer) return;
    moving.set({ undone: [...moving.undone, [left, answer.game]].slice(-50) });
    const [first, ...more] = lines.slice(answer.log.length);
    const rest = more.length ? `, and what followed` : "";
    notify(`Taken back: ${first?.text ?? "the last move"}${rest}.`, {
      label: "Bring it back",
      run: redoMove,
    });
  };
  const botIsUp = match.bots[before.status.acting?.seat ?? -1];
  if (botIsUp || (!moving.now && before.game === match.game)) return attempt(() => alone(work));
}

export const canRedo = () => moving.undone.at(-1)?.[1] === match.game;

export function redoMove() {
  const work = async () => {
    const become = canRedo() && moving.undone.at(-1)?.[0];
    if (become && (await advance({ become }))) moving.set({ undone: moving.undone.slice(0, -1) });
  };
  return attempt(() => alone(work));
}

/** This is meant for the game wherever it stands, so it waits for a bot's move. */
export async function endGame() {
  if (!(await ask("End the game now and score it as it stands?", "All agree"))) return;
  const end = async () =>
    (await advance({ action: "end agreed" })) ??
    notify("The game has moved on, and was not ended.");
  return attempt(() => alone(end));
}
