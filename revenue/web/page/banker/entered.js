// What the table has said of the company's turn. It becomes one move when the turn is ended.

import { board } from "../core/board.js";
import { query } from "../core/engine.js";
import { move } from "../core/match.js";
import { closeSheet } from "../core/shell.js";
import { slice } from "../core/store.js";
import { subject } from "../core/subject.js";

/** A move takes the place of an earlier one with the same `slot`: a tile's hex, or RUN.
 * @typedef {{text: string, slot?: string}} Entry */

export const RUN = "run";

// It is kept after its turn is made, so that Undo brings the turn back as it was entered.
const entered = slice(
  "entered",
  { version: "", company: "", moves: /** @type {Entry[]} */ ([]) },
  { keep: "tab" },
);

/** The engine's last answer, which stays on screen until the next. @type {{turn: Api.Turn, version: string} | undefined} */
let last;

/** @param {Api.Status} status */
export const operating = ({ finished, operating }) => (finished ? undefined : operating?.company);

const thisTurn = ({ moment } = board) => ({
  version: moment?.about.version ?? "",
  company: (moment && operating(moment.status)) ?? "",
});

export function entries() {
  const { version, company } = thisTurn();
  return entered.version === version && entered.company === company ? entered.moves : [];
}

/** @param {Entry[]} moves */
function keep(moves) {
  entered.set({ ...thisTurn(), moves });
  closeSheet();
}

/** @param {string} text @param {string} [slot] */
export const enter = (text, slot) =>
  keep([...entries().filter((entry) => !slot || entry.slot !== slot), { text, slot }]);

/** @param {number} index */
export const takeOut = (index) => keep(entries().toSpliced(index, 1));

/** For the screen: the turn as it is entered. While that is worked out, `turn` is the one before.
 * @param {Api.Moment} now */
export function outlook({ game, about: { version } }) {
  const answer = query("turn", { game, moves: entries().map(({ text }) => text) });
  if (answer.value) last = { turn: answer.value, version };
  return { answer, turn: shownTurn() };
}

export const shownTurn = () => (last?.version === thisTurn().version ? last.turn : undefined);

/** Make a move beside the turn, such as a correction. What has been entered stays.
 * @param {string} text */
export async function moveAside(text) {
  const [{ game }, moves] = [subject(), entries()];
  await move(text);
  if (subject().game === game) return; // it was refused, and can be put right
  entered.set({ version: subject().about?.version ?? "", moves });
  closeSheet();
}
