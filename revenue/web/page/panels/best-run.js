// The best run of the subject, with what to click for it, and the ways to change its board.

import { board, pins, put, question, setPins } from "../core/board.js";
import { button, h, toggle } from "../core/dom.js";
import { query } from "../core/engine.js";
import { capitalised, companyName, listed, trainName } from "../core/names.js";
import { rulesSelect } from "../core/rules.js";
import { addView, fold, goTo, scrollToTop, waiting } from "../core/shell.js";
import { addBoard, change, isTrying, subject } from "../core/subject.js";
import { host } from "../host.js";
import { showBoard, showMap } from "../map/map.js";
import { beforeAndAfter } from "./before-and-after.js";
import { glance, laterPhase, setupControls } from "./companies.js";
import { entry, entryPanel, entryTools, tapWithToken } from "./entry.js";
import { doubts, questions } from "./guesses.js";
import { trainList } from "./options.js";
import { caption, headline, NO_HINTS, runItems, warningList } from "./run-view.js";
import { saveButton } from "./safekeeping.js";
import { shareBoard } from "./share.js";
import { siteClicks } from "./site-clicks.js";
import { whatIfNotes } from "./subject-bar.js";
import { tileSupply } from "./supply.js";
import { tableButton } from "./table-form.js";
import { pickOn } from "./tile-picker.js";

const FIRST_LOOK = 0.2; // seconds; a harder board is shown at once and proved afterwards
const FULL_SEARCH = 10;

addView("run", {
  title: "Best run",
  draw,
  ahead: () => (board.moment?.about ?? subject().about)?.hints !== false && solved(),
  tap: (hex, at) => (!isTrying() && tapWithToken(hex, at)) || pickOn(hex),
});

/** The first look, and the longer search if that has proved nothing. */
function solved() {
  const request = { ...question(), pins: pins() };
  const first = query("best", { ...request, time_limit: FIRST_LOOK });
  if (first.value?.result?.optimal !== false) return { answer: first.value, awaited: first };
  const full = query("best", { ...request, time_limit: FULL_SEARCH }, { lazy: true });
  return { answer: full.value ?? first.value, awaited: full };
}

/** @param {Now} now */
function draw(now) {
  const { position, moment, line } = now;
  if (moment && !moment.about.hints) {
    showBoard(position);
    return h("p.note", NO_HINTS);
  }
  const { company } = position;
  const { answer, awaited } = solved();
  const { result, view, warnings = [], lifted = [] } = answer ?? {};
  const likely = answer?.will_buy && h("small", `if it buys a ${trainList(answer.will_buy)}`);
  const label = company && [caption(company, result?.revenue ?? "…"), likely];
  if (view) showMap({ svg: view.svg, caption: label });
  else showBoard(position, label);
  if (!isTrying()) entryTools();
  const tracing = entry.on && !isTrying();
  const held = pins().filter((_, index) => !lifted.some((pin) => pin.index === index));
  const open = doubts(tracing);
  const remark = answer ? proof(answer, held, Boolean(awaited.job), open.remark) : [];
  const head =
    company && headline(`Best run for ${companyName(company)}`, result?.revenue ?? "…", ...remark);
  const idle = answer && !line.length && !tracing && (!result?.revenue || moment);
  return [
    tracing && entryPanel(open),
    head,
    !tracing && questions(open),
    moment &&
      h(
        "p.note.turn",
        `${capitalised(moment.status.prompt)}.`,
        idle && " Tap a hex to try a tile or a token.",
      ),
    waiting(awaited, answer ? "Searching on…" : "Finding the best run…"),
    idle &&
      !moment &&
      h("p.note", "Tap a hex to lay a tile or place a token, or press Trace to draw the track."),
    whatIfNotes(now),
    warningList(warnings),
    lifted.map(liftedPin),
    answer && siteClicks(answer),
    result &&
      view &&
      runItems(view, {
        control: (route, index) => !answer?.will_buy && pinButton(route, held[index]),
      }),
    line.length > 0 && answer && beforeAndAfter(),
    glance(Boolean(answer)),
    !tracing &&
      (moment ? fold("Other trains, a merger or a phase", false, setupControls) : setupControls()),
    laterPhase(),
    tileSupply(position),
    tools(position),
  ];
}

/** @param {Api.Best} answer @param {Api.Route[]} held @param {boolean} searching
 * @param {string} [doubt] about the traced tiles */
function proof({ result, warnings, will_buy: trains }, held, searching, doubt) {
  if (!result) return [];
  if (!result.optimal) {
    const state = searching ? "Still searching" : "Not proved";
    return [`${state}; no run earns over ${result.upper_bound}`, "doubt"];
  }
  if (!board.position.companies[result.company].tokens.length)
    return ["It has no token on the map", "doubt"];
  if (trains)
    return [
      `No train yet: with the ${listed(trains.map(trainName))} that it is likely to buy`,
      "doubt",
    ];
  if (doubt) return [doubt, "doubt"];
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

function startTrying() {
  change({ trying: true });
  scrollToTop();
}

/** @param {Position} position */
function tools(position) {
  const { game, name } = subject();
  const setRules = (/** @type {string} */ rules) =>
    put([{ kind: "rules", rules }], (changed) => Object.assign(changed, { rules }));
  const copy = () => {
    addBoard(position, { name: `The board of ${name}` });
    goTo("run");
  };
  return h(
    "section.tools",
    h(
      "div.row",
      !isTrying() && button("What if…", startTrying),
      button("Share", shareBoard),
      saveButton(game ? "Save the board" : "Save", position),
      game ? button("Copy as a bare board", copy) : tableButton(),
    ),
    h("label.one-line", "Rules", rulesSelect(position.rules, setRules)),
    host.settings?.(),
  );
}
