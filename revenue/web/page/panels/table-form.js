// The form that makes a game of a bare board and what else lies on the table.

import { board } from "../core/board.js";
import { button, download, h, select } from "../core/dom.js";
import { query } from "../core/engine.js";
import { facts, isMinor, KEEP_SCORE } from "../core/facts.js";
import { capitalised, companyName, companyTag, listed, trainName } from "../core/names.js";
import { startGame } from "../core/open.js";
import { ask, fold, notify, openSheet, waiting } from "../core/shell.js";
import * as written from "../core/written-table.js";
import { wholeMapQuestion } from "./guesses.js";
import { showScore } from "./score.js";

const { company, entered, nameOf, seated, setCompany, setPlayer } = written;

const ROUNDS = [
  ["OR 1", "First operating round"],
  ["OR 2", "Second operating round"],
  ["SR", "Stock round"],
  ["final exchange", "Final exchange"],
];

/** @returns {void} */
const openForm = () => openSheet("The game on the table", () => wholeMapQuestion() ?? form());

export const tableButton = () => button("Go on from this board", openForm);

/** The way to keep the score of a game under way: first its board, and then this form. */
export function joinTable() {
  if (!keepsScore()) switchOption(KEEP_SCORE, true);
  notify("Copy the track, the tokens and the trains. Then press Done, and Go on from this board.");
}

const keepsScore = () => entered.options.includes(KEEP_SCORE);

/** @param {string} option @param {boolean} on */
function switchOption(option, on) {
  const others = entered.options.filter((other) => other !== option);
  entered.set({ options: on ? [...others, option] : others });
}

/** @param {string} label @param {string | undefined} value @param {(text: string) => unknown} change */
function field(label, value, change, attributes = {}) {
  const oninput = (/** @type {FieldEvent} */ { target }) => change(target.value);
  return h("input", { "aria-label": label, value, oninput, autocomplete: "off", ...attributes });
}

/** @param {string} label @param {string | undefined} value @param {(text: string) => unknown} change */
const figure = (label, value, change, placeholder = "Cash") =>
  field(label, value, change, { inputmode: "numeric", class: "figure", placeholder });

/** @param {string} words @param {boolean | undefined} checked @param {(on: boolean) => unknown} change */
function tick(words, checked, change, label = words) {
  const onchange = () => change(!checked);
  return h(
    "label",
    h("input", { type: "checkbox", checked, onchange, "aria-label": label }),
    words,
  );
}

/** @param {string} label @param {string | undefined} line @param {(line: string) => unknown} change */
function playerSelect(label, line, change, lines = seated()) {
  const names = lines.map((each) => [each, nameOf(each) ?? ""]);
  return select(label, [["", "Who?"], ...names], line, change);
}

/** @param {string} words @param {Content} control */
const labelled = (words, control) => h("label.cell", h("span", words), control);

function form() {
  const names = written.inPlay();
  const minors = names.filter(isMinor);
  const corporations = names.filter((name) => !isMinor(name));
  const ready = seated().length > 1;
  const nameless = written.nameless().map((line) => `Player ${Number(line) + 1}`);
  const whole = ready && !nameless.length;
  const answer = whole ? query("table", written.request(), { lazy: true }) : undefined;
  return h(
    "div.stack.table-form",
    h("p.note", "The board gives the tiles, tokens and trains. Add the rest as it stands now."),
    h(
      "div.row",
      labelled(
        "Round",
        select("Round", ROUNDS, entered.round, (round) => entered.set({ round })),
      ),
      labelled(
        "Its number",
        figure(
          "Number of the round",
          entered.counted,
          (counted) => entered.set({ counted }),
          "if known",
        ),
      ),
    ),
    !entered.counted.trim() &&
      h("small", "Without a number, rounds count from SR 1 and OR 2.1. No score depends on it."),
    h("h3", "Players in seating order, and their cash"),
    playerLines(),
    nameless.map((line) =>
      h("p.caution", `${line} has cash and no name. Add the name, or clear the cash.`),
    ),
    ready && [
      h("div.row", labelled("About to begin", turnSelect())),
      corporations.map(corporation),
      minors.length > 0 && [h("h3", "Minors"), minors.map(minor)],
      bank(answer?.value?.bank, minors.length > 0),
      operated(answer),
    ],
    answer
      ? outcome(answer)
      : h("p.note", ready ? "Name every player." : "Name at least two players."),
  );
}

function turnSelect() {
  const operating = entered.round.startsWith("OR");
  const turns = written
    .takersOfTurns()
    .map(([value, name]) => [value, `The turn of ${operating ? companyName(name) : name}`]);
  const options = [["", "The round"], ...turns];
  return select("About to begin", options, entered.turn, (turn) => entered.set({ turn }));
}

function playerLines() {
  const last = Math.max(0, ...[...seated(), ...written.nameless()].map(Number));
  const lines = [...Array(Math.min(facts.seats, last + 2)).keys()];
  return lines.map((index) => {
    const [line, label] = [String(index), `Player ${index + 1}`];
    const { name, cash } = entered.players[line] ?? {};
    return h(
      "div.bar",
      { key: label },
      field(label, name, (text) => setPlayer(line, { name: text }), { placeholder: label }),
      figure(`Cash of player ${index + 1}`, cash, (text) => setPlayer(line, { cash: text })),
    );
  });
}

/** @param {string} name */
function heading(name) {
  const { trains } = board.position.companies[name];
  return [companyTag(name), h("span.note", listed(trains.map(trainName)) || "no train")];
}

/** @param {string} name */
function cashOf(name) {
  const change = (/** @type {string} */ cash) => setCompany(name, { cash });
  return figure(`Cash of ${companyName(name)}`, company(name).cash, change);
}

/** @param {string} name */
function minor(name) {
  const change = (/** @type {string} */ president) => setCompany(name, { president });
  const owner = playerSelect(`Owner of ${companyName(name)}`, company(name).president, change);
  return h("div.bar", { key: name }, companyTag(name), owner, cashOf(name));
}

/** @param {string} name */
function corporation(name) {
  const { shares, pool, treasury, president, fresh } = company(name);
  const title = companyName(name);
  /** @param {string} who @param {string | undefined} value @param {(part: string) => unknown} change */
  const part = (who, value, change, most = 10) => {
    const caption = { "the pool": "Pool", "its treasury": "Treasury" }[who] ?? who;
    const parts = [...Array(most + 1).keys()].map((n) => [`${10 * n}`, n ? `${10 * n}%` : "–"]);
    return labelled(caption, select(`${title} held by ${who}`, parts, value, change));
  };
  const holdings = seated().map((line) =>
    part(nameOf(line) ?? "", shares?.[line], (held) =>
      // Another holding may have been chosen since the form was last drawn.
      setCompany(name, { shares: { ...company(name).shares, [line]: held } }),
    ),
  );
  const unheld = Number(pool ?? 0) + Number(treasury ?? 0);
  const out = seated().reduce((sum, line) => sum + written.held(name, line), unheld);
  const tied = written.largest(name);
  const preside = (/** @type {string} */ line) => setCompany(name, { president: line });
  return h(
    "section.charter",
    { key: name },
    h("div.row", heading(name)),
    h("div.row", labelled("Cash", cashOf(name)), price(name)),
    h(
      "div.row",
      holdings,
      part("the pool", pool, (held) => setCompany(name, { pool: held }), 8),
      part("its treasury", treasury, (held) => setCompany(name, { treasury: held }), 8),
    ),
    out > 0 && out !== 100 && h("p.caution", `That is ${out}% of ${title}. It must make 100%.`),
    tied.length > 1 &&
      labelled("President", playerSelect(`President of ${title}`, president, preside, tied)),
    tick("Has not operated yet", fresh, (on) => setCompany(name, { fresh: on }), `${title} is new`),
  );
}

/** @param {string} name */
function price(name) {
  const { price, row } = company(name);
  const title = companyName(name);
  const prices = [...new Set(written.chart().flat())].sort((a, b) => a - b).map(String);
  const options = [["", "?"], ...prices.map((each) => [each, each])];
  const rows = written.rowsOf(price).map((each) => [each, each === "1" ? "top" : each]);
  const sharing = written
    .inPlay()
    .filter((other) => price && company(other).price === price && company(other).row === row)
    .sort((a, b) => (company(b).lifted ?? 0) - (company(a).lifted ?? 0));
  const lift = () => setCompany(name, { lifted: (company(sharing[0]).lifted ?? 0) + 1 });
  const setRow = (/** @type {string} */ chosen) => setCompany(name, { row: chosen });
  return [
    labelled(
      "Price",
      select(`Price of ${title}`, options, price, (chosen) => setCompany(name, { price: chosen })),
    ),
    rows.length > 1 &&
      labelled("Row", select(`Row of ${title}`, [["", "?"], ...rows], row, setRow)),
    sharing.indexOf(name) > 0 && button("On top of its price stack", lift, { class: "small" }),
  ];
}

/** @param {number | null | undefined} cash as worked out @param {boolean} minors whether any is in play */
function bank(cash, minors) {
  const counted = figure("Bank", entered.bank, (bank) => entered.set({ bank }), `${cash ?? ""}`);
  const give = (/** @type {string} */ priority) => entered.set({ priority });
  const buy = (/** @type {string} */ firstFive) => entered.set({ firstFive });
  return [
    h(
      "div.row",
      labelled("Bank, if counted", counted),
      labelled("Priority", playerSelect("Priority", entered.priority, give)),
      minors &&
        facts.stages[board.position.phase].late &&
        labelled("First 5-train", playerSelect("First 5-train", entered.firstFive, buy)),
    ),
    tick("The bank is broken", entered.broken, (broken) => entered.set({ broken })),
    fold("Pool trains, options and bankruptcies", false, rarities),
  ];
}

/** Of the engine's last answer, so that the question stays while the next is due. @type {string[]} */
let unsure = [];

/** @param {import("../core/engine.js").Answer<Api.Table>} [answer] */
function operated(answer) {
  if (!answer || answer.value || answer.error) unsure = answer?.value?.unsure ?? [];
  const ticks = unsure.map((name) =>
    tick(`${companyName(name)} has had its turn`, company(name).done, (done) =>
      setCompany(name, { done }),
    ),
  );
  const cause = "These may have gone first, and fallen on the chart since.";
  const question = [h("h3", "Who has operated in this round?"), h("small", cause)];
  return unsure.length > 0 && h("section.charter", { key: "operated" }, question, ticks);
}

function rarities() {
  const pool = (/** @type {string} */ poolTrains) => entered.set({ poolTrains });
  /** @param {string} option */
  const optional = (option) =>
    tick(capitalised(option.replaceAll("_", " ")), entered.options.includes(option), (on) =>
      switchOption(option, on),
    );
  /** @param {string} line */
  const broke = (line) =>
    tick(`${nameOf(line)} is bankrupt`, entered.players[line].bankrupt, (bankrupt) =>
      setPlayer(line, { bankrupt }),
    );
  const empty = async () => (await ask("Empty the whole form?", "Empty it")) && written.clear();
  return [
    labelled(
      "Trains in the pool",
      field("Trains in the pool", entered.poolTrains, pool, { placeholder: "as in 4 5" }),
    ),
    facts.options.filter((option) => option !== KEEP_SCORE).map(optional),
    seated().map(broke),
    h("div.row", button("Empty the form", empty, { class: "small" })),
  ];
}

/** @param {import("../core/engine.js").Answer<Api.Table>} answer */
function outcome(answer) {
  const { game = "", text = "", warnings = [] } = answer.value ?? {};
  const playOn = () => startGame({ game });
  const exits = () =>
    h("div.row", button("Back to the table", openForm), button("Play on from here", playOn));
  const disabled = !game;
  return [
    tick("Keep the score: the page is the banker", keepsScore(), (on) =>
      switchOption(KEEP_SCORE, on),
    ),
    h(
      "div.row",
      button("Score the last rounds", () => showScore({ game }, exits), {
        class: !keepsScore() && "primary",
        disabled,
      }),
      button("Play on from here", playOn, { class: keepsScore() && "primary", disabled }),
      button("Save the table", () => download("table.txt", text, "text/plain"), { disabled }),
    ),
    waiting(answer, "Adding it up…"),
    h(
      "ul.warnings",
      warnings.map((warning) => h("li", capitalised(warning))),
    ),
  ];
}
