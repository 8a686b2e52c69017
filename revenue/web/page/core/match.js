// The making of moves: for real in one's own game, and as what-ifs anywhere else.

import { consentTo } from "./consent.js";
import { call, Failure, remember } from "./engine.js";
import { itemOf, refresh, update } from "./recent.js";
import { answersHere, changeFile, devicesNow, isInFile } from "./served.js";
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
  return attempt(() => alone(() => changeFile("bots", { game, bots })));
}

/** Work on the game, after whatever is under way. @param {() => Promise<unknown>} work */
export async function alone(work) {
  while (moving.now) await moving.now;
  const done = work();
  moving.set({ now: done.catch(() => {}).then(() => moving.set({ now: null })) });
  return done;
}

/**
 * One request. Resolves to its answer, or to null if the game has moved on elsewhere, or if the step
 * waits for the consent of another device.
 * @param {Api.GameRequest & {redo?: boolean}} step an `action`, `undo` or `bot_move`; a `redo` in the
 *   served file, and `become` elsewhere
 */
export async function advance(step) {
  const { key, game, bots } = subject();
  if (isInFile()) {
    const { action, undo, redo, bot_move } = step;
    const asked = bot_move ? { bot_move } : { action, undo, redo };
    const request = { ...asked, moment: devicesNow()?.moment ?? "" };
    const moved = await changeFile("move", request, ({ moment }) => moment && keep(key, moment));
    return moved?.moment ?? null;
  }
  const label = step.bot_move ? "The bot is thinking…" : "Making the move…";
  const answer = await call("game", { game, bots, ...step }, { label }).catch((error) => {
    if (error instanceof Failure) error.message += " The move was not made.";
    throw error;
  });
  refresh();
  if (itemOf(key)?.game !== game) {
    if (!step.bot_move) notify("Another tab has moved in this game, so your move was not made.");
    return null;
  }
  if (!answer.question) {
    keep(key, answer);
    grow(key, answer.game, answer.about);
  }
  return answer;
}

/** A move has been made, and what was tried before it is over.
 * @param {string} key @param {Api.Moment} answer */
function keep(key, answer) {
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
  update(key, { company: null, past: [], future: [] });
}

/** Real moves, with the consent that they need. They are dropped if the game is no longer `from`.
 * @param {Api.Moment} from @param {(string | Api.Run)[]} actions */
async function makeMoves(from, actions) {
  /** @type {Api.Moment | null} */
  let now = from;
  for (const action of actions) {
    if (!now || now.game !== subject().game) return;
    if (!(await consentTo(action, now.status, answersHere))) return;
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
    if (!isInFile()) update(key, { undone: { game: undone?.game ?? game, moves } });
    const [first, ...more] = before.log.slice(answer.log.length);
    const rest = more.length ? ", and what followed" : "";
    const back = { label: "Bring it back", run: redoMove };
    notify(`Taken back: ${first?.text ?? "the last move"}${rest}.`, back);
  };
  const botIsUp = subject().bots[before.status.acting?.seat ?? -1];
  if (botIsUp || (!moving.now && before.game === subject().game)) return attempt(() => alone(work));
}

export const canRedo = () => devicesNow()?.can_redo ?? Boolean(subject().undone);

export function redoMove() {
  const work = async () => {
    const { key, undone } = subject();
    if (isInFile()) return advance({ redo: true });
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
  const { bots, about } = subject();
  const othersAsked = about?.players?.some((_, seat) => !bots[seat] && !answersHere(seat));
  const yes = othersAsked ? "Ask the others" : "All agree";
  if (!(await ask("End the game now and score it as it stands?", yes))) return;
  const end = async () => {
    const ended = await advance({ action: "end agreed" });
    if (!ended && !isInFile()) notify("The game has moved on, and was not ended.");
  };
  return attempt(() => alone(end));
}
