// Advice on the subject: the best lays and tokens of this turn, plans, and heat maps.
// In a game it knows the step and the cash, and weighs dividends, trains, mergers and minors too.

import { put, question } from "../core/board.js";
import { button, h, toggle } from "../core/dom.js";
import { query } from "../core/engine.js";
import { isMinor } from "../core/facts.js";
import { companyName } from "../core/names.js";
import { addView, fold, onceShown, waiting } from "../core/shell.js";
import { slice } from "../core/store.js";
import { isTrying, subject } from "../core/subject.js";
import { showBoard, showMap } from "../map/map.js";
import { companySelect, needCompany, setupControls } from "./companies.js";
import { expertsMove } from "./expert.js";
import { doubtWarnings } from "./guesses.js";
import { heatView } from "./heat.js";
import { optionList, previewOption, sitesOf } from "./options.js";
import { betweenRounds, restOfTurn } from "./outlook.js";
import { headFor, planView } from "./plans.js";
import { caption, headline, NO_HINTS, warningList } from "./run-view.js";

const NONE = -1;
const HORIZONS = { turn: "This turn", plan: "Plan", heat: "Heat map" };

const horizon = slice("horizon", { kind: "turn" }, { keep: "tab" });
const state = slice("advice", {
  firstTurn: false, // whether a minor on a bare board lays two tiles
  chosen: 0, // the option on the map, for as long as the subject is `at`
  at: "",
});
/** The options on screen. @type {Api.Option[]} */
let shown = [];

function stamp() {
  const { key, changedAt, at, about, company } = subject();
  return String([key, changedAt, at, about?.version, company]);
}

/** @param {number} chosen */
const choose = (chosen) => state.set({ chosen, at: stamp() });

const chosenIndex = () => (state.at === stamp() ? state.chosen : 0);

addView("advice", {
  title: "Advice",
  draw,
  tap(hex) {
    if (horizon.kind === "plan") return headFor(hex);
    const index = shown.findIndex((option) => sitesOf(option).includes(hex));
    if (index >= 0 && horizon.kind === "turn") choose(index);
  },
});

/** @param {Now} now */
function draw(now) {
  const { position, moment } = now;
  const { company } = position;
  showBoard(position);
  if (moment && !moment.about.hints) return h("p.note", NO_HINTS);
  if (!company) return moment && !moment.status.finished ? noCompany(moment) : needCompany();
  const today = query("best", { ...question(), time_limit: 0.1 });
  const { view, result, warnings = [], will_buy: trains } = today.value ?? {};
  if (view && result) showMap({ svg: view.svg, caption: caption(company, result.revenue) });
  const choosesTurn = !moment && isMinor(company);
  const first = choosesTurn && state.firstTurn;
  const asked = { ...question(), first_turn: first };
  const answer = horizon.kind === "turn" ? query("advise", { ...asked, time_limit: 10 }) : null;
  const { tried, unproved } = answer?.value ?? {};
  const doubt = unproved ? `, ${unproved} not proved in time` : "";
  const switchTurn = () => state.set({ firstTurn: !first, chosen: 0 });
  const tabs = Object.entries(HORIZONS).map(([kind, label]) =>
    toggle(label, kind === horizon.kind, () => horizon.set({ kind })),
  );
  return [
    headline(
      `${companyName(company)} earns ${trains ? "with its likely train" : "today"}`,
      result?.revenue ?? "…",
      tried ? `${tried} ways to build tried${doubt}` : "",
    ),
    warningList([...warnings, ...doubtWarnings()]),
    h("div.segments", tabs),
    choosesTurn && toggle("First turn: two tiles", first, switchTurn),
    answer && thisTurn(answer, company),
    horizon.kind === "plan" &&
      planView(asked, (turn) => build("turn 1", turn, company), chosenIndex() === NONE),
    horizon.kind === "heat" && heatView(question()),
    moment ? [expertsMove(moment), companySelect()] : setupControls(),
  ];
}

/** Between the operating rounds. @param {Api.Moment} moment */
function noCompany(moment) {
  const answer = query("advise", question());
  return [
    waiting(answer, "Working out the advice…"),
    answer.value && betweenRounds(answer.value),
    expertsMove(moment),
    companySelect(),
  ];
}

/** @param {string} what @param {Api.Built} built @param {string} company */
function build(what, { tiles = {}, token, position }, company) {
  const whatIfs = [
    ...Object.entries(tiles).map(([hex, tile]) => ({ kind: "lay", hex, tile })),
    ...(token ? [{ kind: "token", company, city: token }] : []),
  ];
  const run = () => {
    // The trains and the phase that a plan assumes stay out of it.
    put(whatIfs, (board, guessed) => {
      board.tiles = { ...position.tiles };
      for (const hex of Object.keys(tiles)) delete guessed[hex];
      for (const [name, owner] of Object.entries(board.companies))
        owner.tokens = [...position.companies[name].tokens];
    });
    state.set({ firstTurn: false });
    choose(NONE); // the map now shows the board as it is, and no further tile
  };
  return button(isTrying() ? `Try ${what}` : `Put ${what} on the board`, run, { class: "primary" });
}

/** @param {import("../core/engine.js").Answer<Api.Advice>} answer @param {string} company */
function thisTurn(answer, company) {
  const advice = answer.value;
  onceShown(() => {
    shown = advice?.options ?? [];
  });
  if (!advice) return waiting(answer, "Trying every tile and token…");
  const chosen = advice.options[chosenIndex()];
  const pick = (/** @type {number} */ i) => choose(advice.options[i] === chosen ? NONE : i);
  const rest = advice.trains.length + advice.dividends.length + advice.rusting.length;
  return [
    optionList(advice, chosen, pick, chosen && build("this", chosen, company)),
    chosen && previewOption(advice, chosen),
    rest > 0 &&
      fold(subject().game ? "Dividend and trains" : "With another train", true, restOfTurn(advice)),
  ];
}
