// Calculator: edit the board, and see the best run at once.

import { board, edit, pins, redo, replaceBoard, setPins, undo } from "../core/board.js";
import { button, h, select, toggle } from "../core/dom.js";
import { query } from "../core/engine.js";
import { facts } from "../core/facts.js";
import { capitalised, companyName, trainName } from "../core/names.js";
import { newBoard, rulesSelect } from "../core/rules.js";
import { addMode, scrollToTop, waiting } from "../core/shell.js";
import { boardBar } from "../core/sources.js";
import { showBoard, showMap } from "../map/map.js";
import { glance, setupControls } from "./companies.js";
import { entry, entryPanel, entryTools, tapWithToken } from "./entry.js";
import { laterPhase } from "./later-phase.js";
import { openButton } from "./opening.js";
import { caption, headline, runItems, warningList } from "./run-view.js";
import { saveBoard } from "./safekeeping.js";
import { settings } from "./settings.js";
import { shareBoard } from "./share.js";
import { tableButton } from "./table-form.js";
import { pickOn } from "./tile-picker.js";

const FIRST_LOOK = 0.2; // seconds; a harder board is shown at once and proved afterwards
const FULL_SEARCH = 10;
/** @type {Record<string, string>} */
const BOARDS = { start: "The start of a game", empty: "Empty map" };

addMode("calculator", {
  title: "Calculator",
  view,
  tap: (hex, at) => tapWithToken(hex, at) || pickOn(hex),
  undo,
  redo,
});

/** The first look, and the longer search if that has proved nothing. */
function solved() {
  const request = { position: board.position, pins: pins(), lift: true };
  const first = query("solve", { ...request, time_limit: FIRST_LOOK });
  if (first.value?.result?.optimal !== false) return { answer: first.value, awaited: first };
  const full = query("solve", { ...request, time_limit: FULL_SEARCH }, { lazy: true });
  return { answer: full.value ?? first.value, awaited: full };
}

function view() {
  const { position } = board;
  const { company } = position;
  const { answer, awaited } = solved();
  const { result, view, warnings = [], lifted = [] } = answer ?? {};
  const label = company && caption(company, result?.revenue ?? "…");
  if (view) showMap({ svg: view.svg, caption: label });
  else showBoard(position, label);
  entryTools();
  const held = pins().filter((_, index) => !lifted.some((pin) => pin.index === index));
  const remark = result ? standing(result, held, warnings, Boolean(awaited.job)) : [];
  const head =
    company && headline(`Best run for ${companyName(company)}`, result?.revenue ?? "…", ...remark);
  const pending = waiting(awaited, answer ? "Searching on…" : "Finding the best run…");
  return [
    boardBar(),
    entry.on && entryPanel(),
    head,
    pending,
    warningList(warnings),
    lifted.map(liftedPin),
    result && view && runItems(view, { control: (route, index) => pinButton(route, held[index]) }),
    answer &&
      !result?.revenue &&
      !entry.on &&
      h("p.note", "Tap a hex to lay a tile or place a token, or press Trace to draw the track."),
    glance(Boolean(answer)),
    !entry.on && setupControls(),
    laterPhase(position),
    tableButton(),
    tools(),
  ];
}

/** @param {Api.Result} result @param {Api.Route[]} held @param {string[]} warnings @param {boolean} searching */
function standing({ optimal, upper_bound: bound }, held, warnings, searching) {
  if (!optimal) {
    return [`${searching ? "Still searching" : "Not proved"}; no run earns over ${bound}`, "doubt"];
  }
  const given = held.length ? " with the pins" : "";
  if (warnings.length) return [`Best${given} on a board that could not arise in play`, "doubt"];
  return [`Proved best${given}`, "good"];
}

/** The solver lists pinned routes first, in their order. @param {Api.RouteItems} route @param {Api.Route} [pin] */
function pinButton({ train, hexes }, pin) {
  const next = pin ? pins().filter((other) => other !== pin) : [...pins(), { train, hexes }];
  const attributes = {
    key: "pin",
    class: "small",
    title: "Keep this route while the others change",
  };
  return toggle(pin ? "Pinned" : "Pin", Boolean(pin), () => setPins(next), attributes);
}

/** A pin that cannot be run is kept, and holds again when its train or its track is back.
 * @param {{index: number, reason: string}} lifted */
function liftedPin({ index, reason }) {
  const text = `The pin of the ${trainName(pins()[index].train)} is set aside. ${capitalised(reason)}.`;
  const drop = button("Drop the pin", () => setPins(pins().toSpliced(index, 1)), {
    class: "small",
  });
  return h("div.bar.caution", h("p", text), drop);
}

function tools() {
  const nameOf = (/** @type {string} */ key) => BOARDS[key] ?? `Example: ${key}`;
  const boards = Object.keys(facts.positions).map((key) => [key, nameOf(key)]);
  /** @param {string} key */
  const replace = (key) => {
    replaceBoard(newBoard(key), { name: nameOf(key) });
    if (key === "empty") entry.set({ on: true, inHand: null });
    scrollToTop();
  };
  const setRules = (/** @type {string} */ rules) =>
    edit((position) => Object.assign(position, { rules }));
  return h(
    "section.tools",
    h("div.row", button("Share", shareBoard), button("Save", saveBoard), openButton()),
    h(
      "div.row",
      select("New board", [["", "New board…"], ...boards], "", replace),
      rulesSelect(board.position.rules, setRules),
    ),
    settings(),
  );
}
