// Checker: tap out a run, and see what it earns, which rule it breaks, and the gap to the best.

import { call } from "./api.js";
import { board, change } from "./board.js";
import { button, h, toggle } from "./dom.js";
import { companyName } from "./facts.js";
import { markHexes, showMap } from "./map.js";
import {
  draftControls,
  draftFor,
  draftMarks,
  runOf,
  tapStop,
  violationList,
} from "./run-builder.js";
import { caption, headline, runItems } from "./run-view.js";
import { needCompany, setupControls } from "./setup.js";
import { inTurn, showPanel } from "./shell.js";
import { stored } from "./store.js";

const SECONDS = 2; // for the best run, after each tap
const state = stored("checker", { draft: null });

export const checker = {
  title: "Checker",
  enter: refresh,
  tap(hex) {
    if (board.position.company) tapStop(state.draft, hex);
    return refresh();
  },
};

async function refresh() {
  const { position } = board;
  if (!position.company) return needCompany(refresh);
  state.set({ draft: draftFor(position, state.draft) });
  show(await call("check", { position, run: runOf(state.draft), time_limit: SECONDS }), false);
}

function show(answer, showBest) {
  const { report } = answer;
  const view = showBest ? answer.best_view : answer.view;
  const amount = showBest ? report.best : (report.revenue ?? "illegal");
  showMap({ svg: view.svg, caption: caption(report.company, amount) });
  if (!showBest) markHexes(draftMarks(state.draft, report));
  showPanel(
    headline(
      `Your run for ${companyName(report.company)}`,
      report.revenue ?? "–",
      ...verdict(report),
    ),
    violationList(report),
    draftControls(state.draft, () => inTurn(refresh), pinButton),
    toggle(`Show the best run (${report.best})`, showBest, () => show(answer, !showBest)),
    view.items?.routes.length > 0 && h("section", runItems(view)),
    setupControls(refresh),
  );
}

function verdict({ legal, gap, best, optimal, run }) {
  if (!legal) return ["Illegal", "bad"];
  if (!run.routes.length) return ["No route yet"];
  const found = optimal ? "" : " found";
  if (gap) return [`Legal, ${gap} below the best${found} of ${best}`, "doubt"];
  return [`Legal, and the best${found}`, "good"];
}

function pinButton(route) {
  const pin = () =>
    inTurn(async () => {
      const pins = [structuredClone(route)];
      await call("solve", { position: board.position, pins, time_limit: 0 }); // refuses a bad pin
      change({ pins });
      location.hash = "calculator";
    });
  return button("Pin and solve the rest", pin, { class: "small" });
}
