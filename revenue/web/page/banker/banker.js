// The Game view with `keep_score`: the turn, and beside it the whole table.

import { button, h } from "../core/dom.js";
import { KEEP_SCORE } from "../core/facts.js";
import { moving } from "../core/match.js";
import { fold } from "../core/shell.js";
import { isLive } from "../core/subject.js";
import { botIsUp } from "../panels/bot-turns.js";
import { chancesNow } from "../panels/chances.js";
import { devicesBar, onlyWatches, othersTurn } from "../panels/devices.js";
import { onMap } from "../panels/moves.js";
import { scoreButton, standings } from "../panels/score.js";
import { sinceMyMove } from "../panels/since.js";
import { newestFirst } from "../panels/table.js";
import { auctionForm } from "./auction.js";
import { correctHex, typeMove } from "./corrections.js";
import { entries, operating, takeOut } from "./entered.js";
import { companyTurn, tapInTurn } from "./turn.js";
import { wholeTable } from "./whole-table.js";

/** An earlier moment and a what-if are shown as in any other game. @param {Api.Moment} now */
export const isBanker = ({ status }) => status.options.includes(KEEP_SCORE) && isLive();

/** True if the tap was the banker's to take. @param {string} hex @param {Api.Moment} now */
export function bankerTap(hex, now) {
  if (now.status.choices.some((choice) => choice.hex === hex) && !operating(now.status))
    return false;
  if (operating(now.status)) tapInTurn(hex, now);
  else correctHex(hex);
  return true;
}

/** Undo first takes back what has only been entered. */
export const bankerSteps = () =>
  moving.shown && entries().length ? { undo: () => takeOut(-1) } : {};

/** @param {Api.Moment} now
 * @param {() => Content} singleMoves the turn as any game shows it @param {Content} tools */
export function banker(now, singleMoves, tools) {
  const corrects = !onlyWatches();
  const needsMap = operating(now.status) || now.status.choices.some(onMap);
  return h(
    "div.banker",
    { class: !needsMap && "without-map" },
    h(
      "div.stack.turn",
      devicesBar(),
      h(
        "div.stack",
        { key: "controls", "data-waiting": Boolean(moving.now) },
        turn(now, singleMoves),
      ),
      sinceMyMove(now),
    ),
    wholeTable(now.status),
    h(
      "div.stack.rest",
      corrects && h("p.note", "To correct a figure, a tile or a token, tap it."),
      h("div.row", corrects && button("Type a move", typeMove), scoreButton(now)),
      tools,
      chancesNow(now, botIsUp(now.status), false),
      fold("The log", false, () => newestFirst(now.log)),
    ),
  );
}

/** @param {Api.Moment} now @param {() => Content} singleMoves */
function turn(now, singleMoves) {
  const { status } = now;
  if (status.result) return standings(status, status.result);
  if (botIsUp(status)) return singleMoves();
  const company = status.companies.find(({ name }) => name === operating(status));
  if (company) return companyTurn(now, company);
  if (!status.auction || othersTurn(status)) return singleMoves();
  const [outcome, bidding] = ["Enter the outcome", "Enter each bid"];
  if (status.actions) return [singleMoves(), fold(outcome, false, () => auctionForm(now))];
  return [auctionForm(now), fold(bidding, false, singleMoves)];
}
