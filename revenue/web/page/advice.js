// Advice: the best lays and tokens, ranked, each shown on the map with the run that follows.

import { call, ticket } from "./api.js";
import { board, change } from "./board.js";
import { button, cells, h, table, toggle } from "./dom.js";
import { companyName, isMinor, placeLabel, tokenHex, trainName } from "./facts.js";
import { markHexes, showHexesIfSmall, showMap } from "./map.js";
import { caption, headline, hexesOf } from "./run-view.js";
import { needCompany, setupControls } from "./setup.js";
import { fold, inTurn, showPanel, toast } from "./shell.js";

let answer;
let firstTurn = false; // whether a minor lays two tiles

export const advice = {
  title: "Advice",
  enter: refresh,
  tap(hex) {
    const option = answer?.options.find((other) => sitesOf(other).includes(hex));
    return option && show(option);
  },
};

const signed = (amount) => (amount < 0 ? `−${-amount}` : `+${amount}`);
const sitesOf = ({ tiles = {}, token }) => [
  ...Object.keys(tiles),
  ...(token ? [tokenHex(token)] : []),
];

async function refresh() {
  const { position } = board;
  const current = ticket();
  answer = null;
  if (!position.company) return needCompany(refresh);
  showMap((await call("solve", { position, time_limit: 0.1 })).view);
  showPanel(h("p.note", "Trying every tile and token…"), setupControls(refresh));
  // Not awaited: the player may move on while a dense board is searched.
  call("advise", { position, first_turn: firstTurn && isMinor(position.company) }).then(
    (found) =>
      inTurn(() => {
        if (!current()) return;
        answer = found;
        return show(found.options[0]);
      }),
    (error) => toast(error.message),
  );
}

async function show(chosen) {
  const { company, base, options, trains, tried, unproved } = answer;
  if (chosen) await previewOption(answer, chosen);
  const doubt = unproved ? `, ${unproved} not proved in time` : "";
  const build = () => {
    change({ position: chosen.position });
    inTurn(refresh);
  };
  const switchTurn = () => {
    firstTurn = !firstTurn;
    inTurn(refresh);
  };
  showPanel(
    headline(`${companyName(company)} earns today`, base, `${tried} ways to build tried${doubt}`),
    isMinor(company) && toggle("First turn: two tiles", firstTurn, switchTurn),
    options[0]?.gain <= 0 && h("p.note", "No tile or token raises the revenue in this turn."),
    optionList(options, chosen, show, button("Put this on the board", build, { class: "primary" })),
    trains.length > 0 && fold("With another train", true, trainTable(trains)),
    setupControls(refresh),
  );
}

/** Draw the board as it would be, and number the hexes of all the options. */
export async function previewOption({ company, options }, chosen) {
  const { view } = await call("check", {
    position: chosen.position,
    run: chosen.run,
    time_limit: 0,
  });
  showMap({ svg: view.svg, caption: caption(company, chosen.revenue) });
  const marks = new Map();
  for (const option of [chosen, ...options]) {
    const mark = { kind: option === chosen ? "open" : "other", label: options.indexOf(option) + 1 };
    for (const hex of sitesOf(option)) if (!marks.has(hex)) marks.set(hex, { hex, ...mark });
  }
  markHexes([...marks.values()].reverse());
  showHexesIfSmall([...sitesOf(chosen), ...hexesOf(view.items)]);
}

/** `control` stands under the chosen option. */
export function optionList(options, chosen, choose, control) {
  if (!options.length) return h("p.note", "There is nothing to build.");
  return options.map((option, index) => {
    const amount = h("span", h("b.amount", option.revenue), h("small", signed(option.gain)));
    const content = [
      h("b", index + 1),
      h("span", moves(option), h("small", remarks(option))),
      amount,
    ];
    const pick = () => inTurn(() => choose(option));
    return [
      toggle(content, option === chosen, pick, { class: "option" }),
      option === chosen && control,
    ];
  });
}

function moves({ tiles = {}, token }) {
  const lays = Object.entries(tiles).map(([hex, tile]) => `${tile} on ${placeLabel(hex)}`);
  return [...lays, ...(token ? [`token in ${placeLabel(tokenHex(token))}`] : [])].join(", ");
}

function remarks({ cost, rivals, consent, optimal, equivalents }) {
  const effects = Object.entries(rivals ?? {}).map(
    ([name, gain]) => `${companyName(name)} ${signed(gain)}`,
  );
  return [
    cost ? `costs ${cost}` : "free",
    ...effects,
    ...consent.map((minor) => `reserved for minor ${minor}`),
    equivalents.length > 0 && `${equivalents.length} more like it`,
    !optimal && "not proved",
  ]
    .filter(Boolean)
    .join(" · ");
}

function trainTable(trains) {
  const rows = trains.map(({ train, cost, revenue, gain, obstacle, optimal }) => {
    const earns = optimal ? revenue : `at least ${revenue}`;
    return h("tr", cells([trainName(train), h("small", obstacle)], cost, earns, signed(gain)));
  });
  return table(["Train", "Cost", "Earns", "Gain"], rows);
}
