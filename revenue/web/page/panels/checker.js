// Tap out a run, and see what it earns, which rule it breaks, and the gap to the best.

import { board, pins, setPins } from "../core/board.js";
import { button, h, toggle } from "../core/dom.js";
import { adoptOldDraft, draftOf, draftSteps, finished, tapPlace, tapped } from "../core/drafts.js";
import { move } from "../core/match.js";
import { companyName } from "../core/names.js";
import { addView, goTo, notify, onceShown } from "../core/shell.js";
import { slice } from "../core/store.js";
import { isLive, subject, undo } from "../core/subject.js";
import { showMap } from "../map/map.js";
import { companySelect, needCompany, setupControls } from "./companies.js";
import { doubtWarnings } from "./guesses.js";
import { addedStops, draftControls, judged, judgement } from "./run-builder.js";
import { caption, headline, runItems, warningList } from "./run-view.js";

const SECONDS = 2; // for the best run, after each tap

/** The state of the draft for which the best run is on show. */
const best = slice("best-shown", { at: -1 });

/** Whether the company that is asked about is the one that must run now. */
const mustRun = ({ moment, position } = board) =>
  moment?.status.step === "run" && moment.status.acting?.company === position.company;

/** A run that is about to be made starts from nothing. */
const draftKey = () =>
  mustRun() && isLive() ? `play ${board.moment?.about.version}` : (board.position.company ?? "");

addView("checker", {
  title: "Check",
  draw,
  tap: (hex) => board.position.company && tapPlace(draftKey(), board.position, hex),
  // Undo takes back the later of a tap and a change of the board.
  steps() {
    const own = draftSteps(draftKey());
    return { ...own, undo: tapped.changedAt >= board.changedAt ? own.undo : undefined };
  },
});

/** @param {Now} now */
function draw(now) {
  const { position, moment } = now;
  const [{ company }, key] = [position, draftKey()];
  if (!company) return needCompany();
  if (moment) onceShown(() => adoptOldDraft(key, { ...moment, game: subject().game ?? "" }));
  const hints = !moment || moment.about.hints;
  const answer = judged(key, position, hints ? SECONDS : 0);
  const report = answer.value?.report;
  const warnings = [...(answer.value?.warnings ?? []), ...doubtWarnings()];
  const showBest = report !== undefined && best.at === tapped.changedAt;
  const shown = showBest ? answer.value?.best_view : answer.value?.view;
  if (showBest) showMap({ svg: shown?.svg, caption: ["Best for ", caption(company, report.best)] });
  const switchBest = () => best.set({ at: showBest ? -1 : tapped.changedAt });
  const amount = report ? (report.revenue ?? "–") : "…";
  return [
    headline(
      `Your run for ${companyName(company)}`,
      amount,
      ...(answer.value ? verdict({ ...answer.value, warnings }, hints) : []),
    ),
    warningList(warnings),
    judgement(key, position, answer),
    mustRun() && runButton(answer.value),
    draftControls(key, position, (route) => hints && pinButton(key, route, report)),
    hints &&
      report &&
      toggle(`Show the best run (${report.best})`, showBest, switchBest, { key: "best" }),
    shown?.items &&
      shown.items.routes.length > 0 &&
      h("section.items", showBest && h("h3", "The best run"), runItems(shown)),
    moment ? companySelect() : setupControls(),
  ];
}

/** @param {Api.Checked} [answer] */
function runButton(answer) {
  const run = () => {
    if (answer) move(answer.move);
    goTo("play");
  };
  return button("Run it", run, { class: "primary", disabled: !answer?.report.legal });
}

/** @param {Api.Checked} answer @param {boolean | undefined} hints whether the best may be told */
function verdict(answer, hints) {
  const { legal, gap, best, optimal, run } = answer.report;
  if (!legal) return ["Illegal", "bad"];
  if (!run.routes.length) return ["No route yet"];
  const added = addedStops(answer).length;
  const start = added ? `Legal with ${added} ${added > 1 ? "towns" : "town"} added` : "Legal";
  if (!hints) return [start, "good"];
  const found = optimal ? "" : " found";
  if (gap) return [`${start}, ${gap} below the best${found} of ${best}`, "doubt"];
  if (answer.warnings.length)
    return [`${start} and the best${found}, on a doubtful board`, "doubt"];
  return [`${start}, and the best${found}`, added ? "doubt" : "good"];
}

/** A pin joins those that there are, unless its train is taken.
 * @param {string} key @param {import("../core/drafts.js").Tapped} route @param {Api.Report | undefined} report */
function pinButton(key, { train, stops }, report) {
  const pin = () => {
    const { routes } = draftOf(key, board.position);
    const index = routes.filter(finished).findIndex((route) => route.stops === stops);
    const hexes = report?.run.routes[index].hexes;
    const others = pins().filter((other) => String(other.hexes) !== String(hexes));
    const same = others.filter((other) => other.train === train);
    const taken = same.length >= routes.filter((route) => route.train === train).length;
    setPins([...others.filter((other) => !taken || other !== same[0]), { train, hexes }]);
    if (taken)
      notify("This replaces that train's earlier pin.", { label: "Bring it back", run: undo });
    goTo("run");
  };
  return button("Pin and solve the rest", pin, { class: "small", disabled: !report });
}
