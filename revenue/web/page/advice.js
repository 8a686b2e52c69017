// Advice: the best lays and tokens, ranked, each shown on the map with the run that follows.

import { board, edit, redo, undo } from "./board.js";
import { needCompany, setupControls } from "./companies.js";
import { button, cells, h, table, toggle } from "./dom.js";
import { query } from "./engine.js";
import { isMinor, tokenHex } from "./facts.js";
import { markHexes, showBoard, showHexesIfSmall, showMap } from "./map.js";
import { companyName, placeLabel, say, trainName } from "./names.js";
import { caption, headline, hexesOf, warningList } from "./run-view.js";
import { addMode, fold, onceShown, slot, waiting } from "./shell.js";
import { boardBar } from "./sources.js";
import { slice } from "./store.js";

const NONE = -1;

const state = slice("advice", {
  firstTurn: false, // whether a minor lays two tiles
  chosen: 0, // the option on the map, for as long as the board is `at`
  at: 0,
});
/** The options on screen. @type {Json[]} */
let shown = [];

/** @param {number} chosen */
const choose = (chosen) => state.set({ chosen, at: board.changedAt });

addMode("advice", {
  title: "Advice",
  view,
  tap(hex) {
    const index = shown.findIndex((option) => sitesOf(option).includes(hex));
    if (index >= 0) choose(index);
  },
  undo,
  redo,
});

/** @param {number} amount */
const signed = (amount) => (amount < 0 ? `−${-amount}` : `+${amount}`);

/** @param {Json} option @returns {string[]} */
const sitesOf = ({ tiles = {}, token }) => [
  ...Object.keys(tiles),
  ...(token ? [tokenHex(token)] : []),
];

function view() {
  const { position } = board;
  const { company } = position;
  if (!company) return needCompany();
  const today = query("solve", { position, time_limit: 0.1 });
  const first = state.firstTurn && isMinor(company);
  const answer = query("advise", { position, first_turn: first, time_limit: 10 });
  const { view, result, warnings = [] } = today.value ?? {};
  if (view) showMap({ svg: view.svg, caption: caption(company, result.revenue) });
  else showBoard(position);
  const { base = "…", options = [], trains = [], tried, unproved } = answer.value ?? {};
  onceShown(() => {
    shown = options;
  });
  const chosen = options[state.at === board.changedAt ? state.chosen : 0];
  const build = () => {
    edit((edited) => Object.assign(edited, structuredClone(chosen.position)));
    choose(NONE); // the map now shows the board as it is, and no further tile
  };
  const put = button("Put this on the board", build, { class: "primary" });
  const doubt = unproved ? `, ${unproved} not proved in time` : "";
  const switchTurn = () => state.set({ firstTurn: !first, chosen: 0 });
  return [
    boardBar(),
    headline(
      `${companyName(company)} earns today`,
      base,
      answer.value && `${tried} ways to build tried${doubt}`,
    ),
    warningList(warnings),
    isMinor(company) && toggle("First turn: two tiles", first, switchTurn),
    waiting(answer, "Trying every tile and token…"),
    options[0]?.gain <= 0 && h("p.note", "No tile or token raises the revenue in this turn."),
    answer.value &&
      optionList(options, chosen, (i) => choose(options[i] === chosen ? NONE : i), put),
    chosen && previewOption(answer.value, chosen),
    trains.length > 0 && fold("With another train", true, trainTable(trains)),
    slot("advice", { position }),
    setupControls(),
  ];
}

/** Draw the board as it would be, and number the hexes of all the options.
 * @param {{company: string, options: Json[]}} advice @param {Json} chosen */
export function previewOption({ company, options }, chosen) {
  const answer = query("check", { position: chosen.position, run: chosen.run, time_limit: 0 });
  const view = answer.value?.view;
  const label = ["If built, ", caption(company, chosen.revenue)];
  if (view) showMap({ svg: view.svg, caption: label });
  else showBoard(chosen.position, label);
  const marks = new Map();
  for (const option of [chosen, ...options]) {
    const mark = { kind: option === chosen ? "open" : "other", label: options.indexOf(option) + 1 };
    for (const hex of sitesOf(option)) if (!marks.has(hex)) marks.set(hex, { hex, ...mark });
  }
  markHexes([...marks.values()].reverse());
  if (view) showHexesIfSmall([...sitesOf(chosen), ...hexesOf(view.items)]);
  return answer.error && waiting(answer, "");
}

/** `control` stands under the chosen option.
 * @param {Json[]} options @param {Json} chosen @param {(index: number) => void} pick @param {Content} control */
export function optionList(options, chosen, pick, control) {
  if (!options.length) return h("p.note", "There is nothing to build.");
  return options.map((option, index) => {
    const amount = h("span", h("b.amount", option.revenue), h("small", signed(option.gain)));
    const content = [
      h("b", index + 1),
      h("span", moves(option), h("small", remarks(option))),
      amount,
    ];
    return [
      toggle(content, option === chosen, () => pick(index), { class: "option" }),
      option === chosen && control,
    ];
  });
}

/** @param {Json} option */
function moves({ tiles = {}, token }) {
  const lays = Object.entries(tiles).map(([hex, tile]) => `${tile} on ${placeLabel(hex)}`);
  return [...lays, ...(token ? [`token in ${placeLabel(tokenHex(token))}`] : [])].join(", ");
}

/** @param {Json} option */
function remarks({ cost, rivals, consent, optimal, equivalents }) {
  const effects = Object.entries(rivals ?? {}).map(
    ([name, gain]) => `${companyName(name)} ${signed(gain)}`,
  );
  return [
    cost ? `costs ${cost}` : "free",
    ...effects,
    ...consent.map((/** @type {string} */ minor) => `reserved for minor ${minor}`),
    equivalents.length > 0 && `${equivalents.length} more like it`,
    !optimal && "not proved",
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Json[]} trains */
function trainTable(trains) {
  const rows = trains.map(({ train, cost, revenue, gain, obstacle, optimal }) => {
    const earns = optimal ? revenue : `at least ${revenue}`;
    return h(
      "tr",
      cells([trainName(train), h("small", say(obstacle ?? ""))], cost, earns, signed(gain)),
    );
  });
  return table(["Train", "Cost", "Earns", "Gain"], rows);
}
