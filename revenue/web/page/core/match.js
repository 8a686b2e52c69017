// The making of moves: for real in one's own game, and as what-ifs anywhere else.

import { consentTo } from "./consent.js";
import { call, Failure, Refusal, remember } from "./engine.js";
import { itemOf, refresh, update } from "./recent.js";
import { isInFile, lookAtFile, seeFile, served } from "./served.js";
import { ask, attempt, notify } from "./shell.js";
import { slice } from "./store.js";
import { grow, isLive, set, subject, tryOut } from "./subject.js";

export const moving = slice("moving", {
  /** The move that is under way. @type {Promise<unknown> | null} */
  now: null,
  /** The game on screen, which is the one that a tap is meant for. @type {Api.Moment | null} */
  shown: null,
});

/** @param {number} seat @param {string | null} bot */
export function seatBot(seat, bot) {
  const { game = "", bots: before } = subject();
  const seats = Math.max(before.length, seat + 1);
  const bots = Array.from({ length: seats }, (_, i) => (i === seat ? bot : (before[i] ?? null)));
  if (!isInFile()) return set({ bots });
  const seatThem = async () => seeFile((await call("file", { seat: { game, bots } })).file);
  return attempt(() => alone(seatThem));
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
  const [{ key, name, game, bots }, inFile] = [subject(), isInFile()];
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
      return overtaken(`${name} has other moves by now`);
    }
    if (error instanceof Failure) {
      error.message += inFile
        ? " If the move has reached the file, it shows here when the server is back."
        : " The move was not made.";
    }
    throw error;
  }
  refresh();
  if (!inFile && itemOf(key)?.game !== game) return overtaken("Another tab has moved in this game");
  if (answer.question) return answer;
  const { status, about } = answer;
  const standing = {
    position: status.position,
    line: [],
    legal: true,
    moment: answer,
    about,
    round: about.round,
  };
  remember("subject", { game: answer.game }, standing);
  grow(key, answer.game, about);
  update(key, { company: null, past: [], future: [] });
  seeFile(answer.file ?? null);
  return answer;
}

/** Real moves, with the consent that they need. They are dropped if the game is no longer `from`.
 * @param {Api.Moment} from @param {(string | Api.Run)[]} actions */
async function makeMoves(from, actions) {
  /** @type {Api.Moment | null} */
  let now = from;
  for (const action of actions) {
    if (!now || now.game !== subject().game) return;
    if (!(await consentTo(action, now.status, subject().bots))) return;
    if (now.game !== subject().game)
      return notify("The game has moved on, so your move was not made.");
    now = await advance({ action });
  }
}

/** A person's moves in the game on screen. @param {string[]} actions */
export function move(...actions) {
  if (!isLive()) {
    tryOut(...actions.map((text) => ({ kind: "move", text })));
    return set({ company: null });
  }
  const now = moving.shown;
  if (now && !moving.now) return attempt(() => alone(() => makeMoves(now, actions)));
}

/** Make the moves that a legal line of what-ifs stands for. @param {Api.Tried[]} line */
export function playForReal(line) {
  const work = async () => {
    const { key, game = "", whatIfs } = subject();
    const from = await call("game", { game });
    if (subject().key !== key) return;
    const moves = line.flatMap((tried) => tried.moves);
    set({ whatIfs: [] });
    await makeMoves({ ...from, game }, moves).finally(() => {
      if (itemOf(key)?.game === game) update(key, { whatIfs }); // nothing came of it
    });
  };
  if (!moving.now) return attempt(() => alone(work));
}

/** Go back to a person's last move. */
export async function undoMove() {
  const before = moving.shown;
  if (!before?.status.actions) return;
  const work = async () => {
    // Bots may move on while this waits, but those moves are taken back too.
    const { key, game = "", about, undone } = subject();
    const answer = await advance({ undo: true });
    if (!answer) return;
    const moves = [...(undone?.moves ?? []), about?.moves ?? 0];
    update(key, { undone: { game: undone?.game ?? game, moves } });
    const [first, ...more] = before.log.slice(answer.log.length);
    const rest = more.length ? ", and what followed" : "";
    const back = { label: "Bring it back", run: redoMove };
    notify(`Taken back: ${first?.text ?? "the last move"}${rest}.`, back);
  };
  const botIsUp = subject().bots[before.status.acting?.seat ?? -1];
  if (botIsUp || (!moving.now && before.game === subject().game)) return attempt(() => alone(work));
}

export function redoMove() {
  const work = async () => {
    const { key, undone } = subject();
    if (!undone) return;
    const moves = undone.moves.slice(0, -1);
    const at = moves.length ? undone.moves[moves.length] + 1 : undefined;
    if (await advance({ become: undone.game, at }))
      update(key, { undone: moves.length ? { ...undone, moves } : null });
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
