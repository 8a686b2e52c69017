// Above every view: what the subject is, where in its game it stands, and its what-ifs.

import { board } from "../core/board.js";
import { button, h } from "../core/dom.js";
import { canRedo, moving, playForReal, redoMove, undoMove } from "../core/match.js";
import { capitalised } from "../core/names.js";
import { devicesNow } from "../core/served.js";
import { onceShown, presentView } from "../core/shell.js";
import {
  change,
  dropWhatIf,
  dropWhatIfs,
  goToMove,
  isLive,
  isTrying,
  redo,
  set,
  subject,
  undo,
} from "../core/subject.js";
import { shieldAgain } from "../core/taps.js";
import { host } from "../host.js";

/** The ids of the moves of the game on screen. @type {number[]} */
let moveIds = [];

/** How many of the game's moves lie before the place. */
const movesMade = ({ at } = subject()) => moveIds.filter((id) => at === null || id < at).length;

/** @param {number} count */
const goAfter = (count) => goToMove(moveIds[Math.max(count, 0)] ?? null);

/** @param {number} moves */
export function stepBy(moves) {
  if (subject().game) goAfter(movesMade() + moves);
}

/** What Undo and Redo do now: the view's own steps go first, and real moves last. */
export function steps() {
  const { past, future, about } = subject();
  const [own, live] = [presentView()?.steps?.() ?? {}, isLive()];
  const watches = devicesNow()?.plays.length === 0;
  const undoReal = live && !watches && about?.moves ? undoMove : undefined;
  return {
    undo: own.undo ?? (past.length ? undo : undoReal),
    redo:
      own.redo ??
      (live && !watches && canRedo() && !past.length ? redoMove : future.length ? redo : undefined),
  };
}

/** @param {string} sign @param {string} label @param {(() => unknown) | false | undefined} run */
const stepButton = (sign, label, run, repeats = true) =>
  button(sign, run || (() => {}), {
    "aria-label": label,
    title: label,
    disabled: !run,
    "data-repeats": repeats,
  });

/** Keep what the engine has said of the subject. Taps count for the game that is on screen.
 * @param {Now} now */
function noteShown({ about, moment }) {
  const { game = "", about: known } = subject();
  if (about && about.version !== known?.version) set({ about });
  // The text as it is kept, which a newer release may write in another way.
  const shown = moment && isLive() ? { ...moment, game } : null;
  if (shown?.game === moving.shown?.game) return;
  moving.set({ shown });
  if (shown) shieldAgain();
}

/** @param {Now} [now] none while the engine works it out */
export function subjectBar(now) {
  const item = subject();
  if (now) {
    moveIds = now.moment?.move_ids ?? [];
    onceShown(() => subject() === item && noteShown(now));
  }
  const { undo, redo } = steps();
  const made = movesMade();
  const stepper = item.game && [
    stepButton("‹", "Previous move", made > 0 && (() => stepBy(-1))),
    stepButton("›", "Next move", item.at !== null && (() => stepBy(1))),
    stepButton("»", "Latest move", item.at !== null && (() => goToMove(null))),
  ];
  return [
    h(
      "div.bar",
      h("p", { id: "source" }, h("b.name", item.name), " ", h("small", place(now))),
      now?.moment && host.followButton?.(now.moment),
      stepper && h("div.segments", stepper),
      h(
        "div.segments",
        stepButton("↶", "Undo", undo, undo !== undoMove),
        stepButton("↷", "Redo", redo, redo !== redoMove),
      ),
    ),
    item.cut && h("p.caution", item.cut),
    whatIfRow(now),
  ];
}

/** @param {Now} [now] */
function place(now) {
  const { game, about, at, edited, position } = subject();
  if (!game) return `Phase ${position?.phase}${edited ? " · edited" : ""}`;
  const [round, last] = [now?.round, (now?.about ?? about)?.moves];
  if (!round) return "…";
  if (at !== null) return `${capitalised(round)} · before ${at} of ${last}`;
  return `${capitalised(round)} · ${last ? `move ${last}, latest` : "no move yet"}`;
}

/** @param {Now} [now] */
function whatIfRow(now) {
  const { game, own, at, whatIfs } = subject();
  if (game ? !whatIfs.length : !isTrying()) return null;
  const line = now?.line ?? [];
  const chips = line.map(({ caption, status, reason }, index) => {
    const fate = status === "lapsed" ? " (left out)" : "";
    return button(`${caption}${fate} ×`, () => dropWhatIf(index), {
      class: `chip ${game || fate ? status : ""}`,
      title: reason,
      "aria-label": `Remove the what-if ${caption}${fate}`,
    });
  });
  const keep = () => {
    const { position, guessed } = board;
    change({ position, guessed, whatIfs: [], trying: false, edited: true, ownPhase: "" });
  };
  const moves = line.some(({ status }) => status === "played");
  const small = { class: "small primary" };
  const real = own && at === null && now?.legal && moves;
  const back = { class: "small", "aria-label": game ? "Back to the game" : "Back to the board" };
  return h(
    "div.row.what-ifs",
    { role: "group", "aria-label": "What-ifs" },
    h("b", "What if"),
    whatIfs.length ? chips : h("span.note", "… tap a hex or a train"),
    h(
      "span.row",
      real && button("Play for real", () => playForReal(line), small),
      !game && line.length > 0 && button("Keep", keep, small),
      button("Back", dropWhatIfs, back),
    ),
  );
}

/** Why a what-if is left out, or is no move of its game. @param {Now} now */
export function whatIfNotes({ line, moment }) {
  return line.map(({ caption, status, reason }) => {
    if (status === "played" || (status === "changed" && !moment)) return null;
    const fate = status === "lapsed" ? "is left out" : "is no move, and only changes the board";
    return h("p.caution", `${capitalised(caption)} ${fate}${reason && `: ${reason}`}.`);
  });
}
