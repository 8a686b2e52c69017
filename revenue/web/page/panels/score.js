// Shows how a game has ended, or how it ends if nothing more is built, bought or sold.

import { button, cells, h, table } from "../core/dom.js";
import { query } from "../core/engine.js";
import { capitalised, companyName, companyTag, listed } from "../core/names.js";
import { openSheet, waiting } from "../core/shell.js";
import { gameRequest } from "../core/subject.js";

const MOST_ROUNDS = 6; // beyond this, rounds that pay alike share a column

/** @param {Api.Status} status @param {Api.Outcome} result */
export function standings({ prompt, players }, { winners, worth }) {
  const rows = players
    .toSorted((a, b) => worth[b.name] - worth[a.name])
    .map(({ name, cash }) =>
      h(
        "tr",
        { class: winners.includes(name) && "acting" },
        cells(h("b.name", name), cash, worth[name] - cash, h("b.amount", worth[name])),
      ),
    );
  return h(
    "div.stack.standings",
    h("div", h("h2.prompt", `Won by ${listed(winners)}`), h("p.note", capitalised(prompt))),
    table(["Player", "Cash", "Shares", "Worth"], rows),
  );
}

/** @param {Api.Moment} now */
export function scoreButton({ status, about }) {
  if (status.finished || status.round === "auction" || !about.hints) return null;
  return h(
    "div.row",
    button("Score the last rounds", () => showScore(gameRequest())),
  );
}

/** @param {Api.FinishRequest} asked @param {() => Content} [exits] buttons to go on with */
export function showScore(asked, exits) {
  openSheet("The last rounds", () => {
    const answer = query("finish", asked);
    return [
      waiting(answer, "Playing the last rounds…"),
      answer.value && score(answer.value),
      exits?.(),
    ];
  });
}

/** @param {Api.Score} end */
function score(end) {
  const points = (/** @type {string[]} */ lines) =>
    h(
      "ul.points",
      lines.map((line) => h("li", line)),
    );
  return [
    h("h2", { role: "status" }, end.winner),
    !end.optimal && h("p.caution", "A search ran out of time, so a company may earn more."),
    end.other_ending && h("p.caution", end.other),
    players(end),
    end.rounds.length > 0 && [h("h3", "What each company pays"), payments(end)],
    end.operated.length > 0 &&
      h("p.note", `${listed(end.operated.map(companyName))} had already paid in ${end.start}.`),
    h("p", end.ending),
    end.forced.length > 0 && [h("h3", "Forced by the rules"), points(end.forced)],
    h("h3", `Played on from ${end.start}, assuming this`),
    points(end.assumptions),
  ];
}

/** @param {Api.Score} end */
function players({ players, winners, other_ending: other }) {
  const ranked = players.toSorted((a, b) => b.worth - a.worth);
  const rows = ranked.map(({ name, before, cash, shares, worth }) =>
    h(
      "tr",
      { class: winners.includes(name) && "acting" },
      cells(
        h("b.name", name),
        before,
        cash,
        shares,
        h("b", worth),
        ...(other ? [other.worth[name]] : []),
      ),
    ),
  );
  const headings = ["Player", "Worth now", "Final cash", "Shares", "Final worth"];
  return table(other ? [...headings, `If it ends with ${other.last_round}`] : headings, rows);
}

/** @param {{round: string, pays: Record<string, number>}[]} rounds */
function columnsOf(rounds) {
  /** @type {{title: string, first: string, pays: Record<string, number>}[]} */
  const columns = [];
  for (const { round, pays } of rounds) {
    const last = columns.at(-1);
    const names = Object.keys({ ...pays, ...last?.pays });
    if (last && rounds.length > MOST_ROUNDS && names.every((n) => pays[n] === last.pays[n])) {
      last.title = `${last.first} to ${round.slice(3)}, each`;
    } else columns.push({ title: round, first: round, pays });
  }
  return columns;
}

/** @param {Api.Score} end */
function payments({ rounds, prices }) {
  const columns = columnsOf(rounds);
  /** @type {Map<string, string>} */
  const moves = new Map(
    prices.map(({ company, before, price }) => [company, `${before} → ${price}`]),
  );
  const names = new Set([...columns.flatMap(({ pays }) => Object.keys(pays)), ...moves.keys()]);
  const rows = [...names].map((name) => {
    const paid = columns.map(({ pays }) => pays[name] ?? "–");
    return h("tr", cells(companyTag(name), ...paid, h("span.move", moves.get(name))));
  });
  return table(["Company", ...columns.map(({ title }) => title), "Price"], rows);
}
