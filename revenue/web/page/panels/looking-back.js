// How the whole game went: the chances and the worths by round, and the decisions that cost most.

import { button, cells, h, table } from "../core/dom.js";
import { query } from "../core/engine.js";
import { companyName } from "../core/names.js";
import { fold, waiting } from "../core/shell.js";
import { goToMove, subject } from "../core/subject.js";
import { ESTIMATES } from "./chances.js";
import { graph, seatName } from "./graph.js";

const DECISIONS_EACH = 3;

/** @param {Api.Review} audit @param {Api.About | null} about of the whole game */
export function lookingBack(audit, about) {
  if (!audit.worths.length) return null;
  const players = audit.players.map(({ name }) => name);
  return [
    about?.hints && fold("Chances by round (estimate)", true, () => chances(players)),
    fold("Worth after each round", true, () => worths(players, audit)),
    fold("Income", false, () => income(players, audit)),
    about?.hints && fold("Costliest decisions (estimate)", false, () => decisions(players)),
  ];
}

/** @param {string[]} players */
function chances(players) {
  const answer = query("chances", { game: subject().game ?? "" }, { lazy: true });
  if (!answer.value) return waiting(answer, "Forecasting each round…");
  const points = answer.value.chances.map(({ round, action, wins }) => ({
    round,
    at: action,
    values: players.map((name) => wins[name]),
  }));
  const tell = (/** @type {number} */ chance) => `${Math.round(100 * chance)}%`;
  return [
    graph(players, points, { title: "Chances to win", top: 1, tell, estimate: true }),
    h("p.note", `${ESTIMATES} Tap a round to go to its start.`),
  ];
}

/** @param {string[]} players @param {Api.Review} audit */
function worths(players, { worths, steps }) {
  const points = worths.map(({ round, action, worth }) => ({
    round,
    at: steps.find((step) => step.action > action)?.action ?? null,
    values: players.map((name) => worth[name]),
  }));
  const most = Math.max(1, ...points.flatMap(({ values }) => values));
  const unit = most > 2000 ? 1000 : 100;
  const top = Math.ceil(most / unit) * unit;
  return graph(players, points, { title: "Worths", top, tell: String });
}

/** @param {string[]} players @param {Api.Review} audit */
function income(players, { income, sources }) {
  const rows = Object.keys(income[players[0]]).map((source) =>
    h("tr", cells(sources[source], ...players.map((name) => income[name][source]))),
  );
  return table(["", ...players], rows);
}

/** @param {string[]} players */
function decisions(players) {
  const answer = query("decisions", { game: subject().game ?? "" }, { lazy: true });
  const found = answer.value?.decisions;
  if (!found) return waiting(answer, "Pricing every decision…");
  const lists = players.map((name, seat) => {
    const own = found.filter(({ player }) => player === name).slice(0, DECISIONS_EACH);
    const none = h("p.note", "No move was clearly worse than another.");
    return [h("h3", seatName(name, seat)), own.length ? own.map(decisionRow) : none];
  });
  const meaning = "A cost is in final worth over the best rival's. Bids and track are not judged.";
  return h("div.stack.decisions", lists, h("p.note", `${ESTIMATES} ${meaning}`));
}

/** @param {Api.Decision} decision */
function decisionRow({ action, round, company, move_text, better_text, cost, noise }) {
  const made = `${round}: ${company ? `${companyName(company)}, ` : ""}${move_text}`;
  const content = [
    h("span", made, h("small", `Better: ${better_text}`)),
    h("span", `about ${cost}`, h("small", `± ${noise}`)),
  ];
  return button(content, () => goToMove(action), { "aria-current": subject().at === action });
}
