// Who is winning at the subject's moment. Every figure here is an estimate, and says so.

import { cells, h, table } from "../core/dom.js";
import { query } from "../core/engine.js";
import { fold, waiting } from "../core/shell.js";
import { gameRequest } from "../core/subject.js";
import { seatName } from "./graph.js";

export const ESTIMATES = "These are estimates, fitted to games of bots.";

/** @param {number} worth */
const roughly = (worth) => (Math.round(worth / 10) * 10).toLocaleString("en");

/** @param {Api.Moment} now @param {boolean} passing the moment will be gone before an answer comes */
export function chancesNow({ status, about }, passing, open = true) {
  if (status.finished || !about.hints) return null;
  return fold("Who is winning (estimate)", open, () => {
    const answer = passing ? null : query("forecast", gameRequest(), { lazy: true });
    if (answer?.error) return waiting(answer, "");
    // The rows stand while the figures are due, so that nothing below them moves.
    const rows = status.players.map(({ name }, seat) =>
      row(name, seat, answer?.value?.players[seat]),
    );
    return h(
      "div.stack.chances",
      table(["Player", "Chance to win", "Final worth"], rows),
      h("p.note", `${ESTIMATES} A range holds four times in five.`),
    );
  });
}

/** @param {string} name @param {number} seat @param {Api.PlayerForecast} [found] */
function row(name, seat, found) {
  const bar = h(`span.chance.seat${seat}`, { "--part": found?.wins ?? 0 });
  const range = found ? `${roughly(found.low)} to ${roughly(found.high)}` : "…";
  const worth = [found ? `about ${roughly(found.worth)}` : "…", h("small", range)];
  return h("tr", cells(seatName(name, seat), [found?.chance ?? "…", bar], worth));
}
