// Checker: tap out a run, and see what it earns, which rule it breaks, and the gap to the best.

import { board, pins, redo, setPins, undo } from "../core/board.js";
import { button, h, toggle } from "../core/dom.js";
import { draftOf, draftSteps, finished, tapPlace, tapped } from "../core/drafts.js";
import { companyName } from "../core/names.js";
import { addMode, goTo, notify } from "../core/shell.js";
import { boardBar } from "../core/sources.js";
import { slice } from "../core/store.js";
import { showMap } from "../map/map.js";
import { needCompany, setupControls } from "./companies.js";
import { addedStops, draftControls, judged, judgement } from "./run-builder.js";
import { caption, headline, runItems, warningList } from "./run-view.js";

const SECONDS = 2; // for the best run, after each tap

/** The state of the draft for which the best run is on show. */
const best = slice("best-shown", { at: -1 });

/** Undo takes back the later of a tap and a change of the board. */
function ownSteps() {
  const steps = draftSteps(board.position.company ?? "");
  return { ...steps, undo: tapped.changedAt >= board.changedAt ? steps.undo : undefined };
}

addMode("checker", {
  title: "Checker",
  view,
  tap: (hex) => board.position.company && tapPlace(board.position.company, board.position, hex),
  undo: () => (ownSteps().undo ?? undo)(),
  redo: () => (ownSteps().redo ?? redo)(),
});

function view() {
  const { position } = board;
  const { company } = position;
  if (!company) return needCompany();
  const answer = judged(company, position, SECONDS);
  const { report, warnings = [] } = answer.value ?? {};
  const showBest = report !== undefined && best.at === tapped.changedAt;
  const shown = showBest ? answer.value?.best_view : answer.value?.view;
  if (showBest) showMap({ svg: shown?.svg, caption: ["Best for ", caption(company, report.best)] });
  const switchBest = () => best.set({ at: showBest ? -1 : tapped.changedAt });
  const amount = report ? (report.revenue ?? "–") : "…";
  return [
    boardBar(ownSteps()),
    headline(
      `Your run for ${companyName(company)}`,
      amount,
      ...(answer.value ? verdict(answer.value) : []),
    ),
    warningList(warnings),
    judgement(company, position, answer),
    draftControls(company, position, (route) => pinButton(company, route, report)),
    report && toggle(`Show the best run (${report.best})`, showBest, switchBest, { key: "best" }),
    shown?.items &&
      shown.items.routes.length > 0 &&
      h("section.items", showBest && h("h3", "The best run"), runItems(shown)),
    setupControls(),
  ];
}

/** @param {Api.Checked} answer */
function verdict(answer) {
  const { legal, gap, best, optimal, run } = answer.report;
  if (!legal) return ["Illegal", "bad"];
  if (!run.routes.length) return ["No route yet"];
  const added = addedStops(answer).length;
  const start = added ? `Legal with ${added} ${added > 1 ? "towns" : "town"} added` : "Legal";
  const found = optimal ? "" : " found";
  if (gap) return [`${start}, ${gap} below the best${found} of ${best}`, "doubt"];
  if (answer.warnings.length)
    return [`${start} and the best${found}, on a doubtful board`, "doubt"];
  return [`${start}, and the best${found}`, added ? "doubt" : "good"];
}

/** A pin joins those that there are, unless its train is taken.
 * @param {string} company @param {import("../core/drafts.js").Tapped} route @param {Api.Report | undefined} report */
function pinButton(company, { train, stops }, report) {
  const pin = () => {
    const { routes } = draftOf(company, board.position);
    const index = routes.filter(finished).findIndex((route) => route.stops === stops);
    const hexes = report?.run.routes[index].hexes;
    const others = pins().filter((other) => String(other.hexes) !== String(hexes));
    const same = others.filter((other) => other.train === train);
    const taken = same.length >= routes.filter((route) => route.train === train).length;
    setPins([...others.filter((other) => !taken || other !== same[0]), { train, hexes }]);
    if (taken)
      notify("This replaces that train's earlier pin.", { label: "Bring it back", run: undo });
    goTo("calculator");
  };
  return button("Pin and solve the rest", pin, { class: "small", disabled: !report });
}
