// The ways to build in one turn: their list, and the chosen one on the map.

import { h, picture, toggle } from "../core/dom.js";
import { query } from "../core/engine.js";
import { facts, tokenHex } from "../core/facts.js";
import { companyName, placeLabel } from "../core/names.js";
import { waiting } from "../core/shell.js";
import { markHexes, showBoard, showHexesIfSmall, showMap } from "../map/map.js";
import { caption, hexesOf } from "./run-view.js";

/** @param {number} amount */
export const signed = (amount) => (amount < 0 ? `−${-amount}` : `+${amount}`);

/** @param {string[]} trains */
export const trainList = (trains) => trains.join("+") || "no train";

/** The hexes that an option, or a turn of a plan, builds on. @param {Api.Built} option @returns {string[]} */
export const sitesOf = ({ tiles = {}, token }) => [
  ...Object.keys(tiles),
  ...(token ? [tokenHex(token)] : []),
];

/** @param {{tiles?: Record<string, string>, token?: string}} option */
export function moves({ tiles = {}, token }) {
  const lays = Object.entries(tiles).map(([hex, tile]) => `${tile} on ${placeLabel(hex)}`);
  return [...lays, ...(token ? [`token in ${placeLabel(tokenHex(token))}`] : [])].join(", ");
}

/** Whether the company is expected to run other trains next turn. @param {Api.Advice} advice */
const buys = ({ company, expected_trains: expected, options }) =>
  String(expected.toSorted()) !==
  String(options[0]?.position.companies[company ?? ""].trains.toSorted());

/** Draw a board with its run, and with marks on it.
 * @param {Api.Built} built @param {Content} label
 * @param {import("../map/map.js").Mark[]} marks @param {string[]} sites to be kept in view */
export function showBuilt({ position, run }, label, marks, sites) {
  const answer = query("check", { position, run, time_limit: 0 });
  const view = answer.value?.view;
  if (view) showMap({ svg: view.svg, caption: label });
  else showBoard(position, label);
  markHexes(marks);
  if (view) showHexesIfSmall([...sites, ...hexesOf(view.items)]);
  return answer.error && waiting(answer, "");
}

/** Draw the board as it would be, and number the hexes of all the options.
 * @param {Api.Advice} advice @param {Api.Option} chosen */
export function previewOption({ company, options }, chosen) {
  const marks = new Map();
  for (const option of [chosen, ...options]) {
    const mark = { kind: option === chosen ? "open" : "other", label: options.indexOf(option) + 1 };
    for (const hex of sitesOf(option)) if (!marks.has(hex)) marks.set(hex, { hex, ...mark });
  }
  const label = ["If built, ", caption(company, chosen.revenue)];
  return showBuilt(chosen, label, [...marks.values()].reverse(), sitesOf(chosen));
}

/** `control` stands under the chosen option.
 * @param {Api.Advice} advice @param {Api.Option | undefined} chosen @param {(index: number) => void} pick @param {Content} control */
export function optionList(advice, chosen, pick, control) {
  const { options, expected_base: base, expected_trains: trains } = advice;
  if (!options.length) return h("p.note", "There is nothing to build.");
  const ahead = buys(advice);
  const rows = options.map((option, index) => {
    const gain = option.expected_gain;
    const amount = h("span", h("b.amount", base + gain), h("small", signed(gain)));
    const words = h("span", moves(option), h("small", remarks(option, ahead)));
    const tiles = Object.values(option.tiles ?? {}).map((lay) =>
      picture(facts.atlas.lays[lay].svg),
    );
    const content = [h("b", index + 1), h("span.pictures", tiles), words, amount];
    return [
      toggle(content, option === chosen, () => pick(index), { class: "option" }),
      option === chosen && control,
    ];
  });
  const likely = `Priced for ${trainList(trains)}, which it is likely to run next turn.`;
  const idle = options[0].expected_gain <= 0;
  return [
    ahead && h("p.note", likely),
    idle && h("p.note", "No tile or token raises the revenue at once. Try a plan."),
    rows,
  ];
}

/** @param {Api.Option} option @param {boolean} ahead */
function remarks(option, ahead) {
  const { cost, rivals, consent, optimal, equivalents, later_gain: later, shortfall } = option;
  const effects = Object.entries(rivals ?? {}).map(
    ([name, gain]) => `${companyName(name)}\xa0${signed(gain)}`,
  );
  return [
    cost ? `costs ${cost}` : "free",
    ahead && shortfall > 0 && `leaves it ${shortfall} short of those trains`,
    ahead && option.revenue > 0 && `${option.revenue} this turn`,
    later !== null && later > 0 && `next turn ${signed(later)} more`,
    ...effects,
    ...consent.map((minor) => `reserved for minor ${minor}`),
    equivalents.length > 0 && `${equivalents.length} more like it`,
    !optimal && "not proved",
  ]
    .filter(Boolean)
    .join(" · ");
}
