// Advice on the board: the best lays and tokens of this turn, plans, and heat maps.

import { board, edit, redo, undo } from "../core/board.js";
import { button, toggle } from "../core/dom.js";
import { query } from "../core/engine.js";
import { isMinor } from "../core/facts.js";
import { companyName } from "../core/names.js";
import { addMode, fold, onceShown, waiting } from "../core/shell.js";
import { boardBar } from "../core/sources.js";
import { slice } from "../core/store.js";
import { showBoard, showMap } from "../map/map.js";
import { needCompany, setupControls } from "./companies.js";
import { heatView } from "./heat.js";
import { horizon, horizonTabs } from "./horizon.js";
import { optionList, previewOption, sitesOf } from "./options.js";
import { restOfTurn } from "./outlook.js";
import { headFor, planView } from "./plans.js";
import { caption, headline, warningList } from "./run-view.js";

const NONE = -1;

const state = slice("advice", {
  firstTurn: false, // whether a minor lays two tiles
  chosen: 0, // the option on the map, for as long as the board is `at`
  at: 0,
});
/** The options on screen. @type {Api.Option[]} */
let shown = [];

/** @param {number} chosen */
const choose = (chosen) => state.set({ chosen, at: board.changedAt });

const chosenIndex = () => (state.at === board.changedAt ? state.chosen : 0);

addMode("advice", {
  title: "Advice",
  view,
  tap(hex) {
    if (horizon.kind === "plan") return headFor(hex);
    const index = shown.findIndex((option) => sitesOf(option).includes(hex));
    if (index >= 0 && horizon.kind === "turn") choose(index);
  },
  undo,
  redo,
});

function view() {
  const { position } = board;
  const { company } = position;
  if (!company) return needCompany();
  const today = query("solve", { position, time_limit: 0.1 });
  const { view, result, warnings = [] } = today.value ?? {};
  if (view && result) showMap({ svg: view.svg, caption: caption(company, result.revenue) });
  else showBoard(position);
  const first = state.firstTurn && isMinor(company);
  const subject = { position, first_turn: first };
  const answer = horizon.kind === "turn" ? query("advise", { ...subject, time_limit: 10 }) : null;
  const { base = result?.revenue ?? "…", tried, unproved } = answer?.value ?? {};
  const doubt = unproved ? `, ${unproved} not proved in time` : "";
  const switchTurn = () => state.set({ firstTurn: !first, chosen: 0 });
  const putTurn = (/** @type {Api.Built} */ turn) => put("Put turn 1 on the board", turn, first);
  return [
    boardBar(),
    headline(
      `${companyName(company)} earns today`,
      base,
      answer?.value && `${tried} ways to build tried${doubt}`,
    ),
    warningList(warnings),
    horizonTabs(),
    isMinor(company) && toggle("First turn: two tiles", first, switchTurn),
    answer && thisTurn(answer),
    horizon.kind === "plan" && planView(subject, putTurn, chosenIndex() === NONE),
    horizon.kind === "heat" && heatView({ position }),
    setupControls(),
  ];
}

/** @param {string} label @param {{position: Position}} built */
function put(label, { position }, endsFirstTurn = false) {
  const build = () => {
    edit((edited) => Object.assign(edited, structuredClone(position)));
    if (endsFirstTurn) state.set({ firstTurn: false });
    choose(NONE); // the map now shows the board as it is, and no further tile
  };
  return button(label, build, { class: "primary" });
}

/** @param {import("../core/engine.js").Answer<Api.Advice>} answer */
function thisTurn(answer) {
  const advice = answer.value;
  onceShown(() => {
    shown = advice?.options ?? [];
  });
  if (!advice) return waiting(answer, "Trying every tile and token…");
  const chosen = advice.options[chosenIndex()];
  const pick = (/** @type {number} */ i) => choose(advice.options[i] === chosen ? NONE : i);
  return [
    optionList(advice, chosen, pick, chosen && put("Put this on the board", chosen)),
    chosen && previewOption(advice, chosen),
    advice.trains.length > 0 && fold("With another train", true, restOfTurn(advice)),
  ];
}
