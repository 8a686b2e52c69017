// The controls for whose run it is, with which trains and in which phase.

import { call } from "./api.js";
import { board, edit, entryOf } from "./board.js";
import { button, h, select } from "./dom.js";
import { companyName, facts, trainName } from "./facts.js";
import { showMap } from "./map.js";
import { inTurn, showPanel } from "./shell.js";

/** `refresh` is called after each change. */
export function setupControls(refresh) {
  const { phase, company = "", companies } = board.position;
  const apply = (alter) =>
    inTurn(() => {
      edit(alter);
      return refresh();
    });
  const names = facts.companies
    .map(({ name }) => [name, companyName(name) + (name in companies ? "" : " (add)")])
    .sort(([a], [b]) => (b in companies) - (a in companies));
  const options = company ? names : [["", "Choose…"], ...names];
  const chooseCompany = (name) =>
    apply((position) => {
      entryOf(position, name);
      position.company = name;
    });
  const phases = facts.phases.map((name) => [name, name]);
  const choosePhase = (name) => apply((position) => (position.phase = name));
  return h(
    "section",
    h(
      "div.row",
      h("label", "Company", select("Company", options, company, chooseCompany)),
      h("label", "Phase", select("Phase", phases, phase, choosePhase)),
    ),
    company &&
      trainControls(companies[company].trains, (alter) =>
        apply((position) => alter(position.companies[company].trains)),
      ),
  );
}

function trainControls(trains, apply) {
  const owned = trains.map((train, index) =>
    button(`${trainName(train)} ×`, () => apply((list) => list.splice(index, 1)), {
      class: "chip",
      "aria-label": `Remove ${trainName(train)}`,
    }),
  );
  const offered = facts.trains.map((train) =>
    button(`+${train}`, () => apply((list) => list.push(train)), {
      "aria-label": `Add ${trainName(train)}`,
    }),
  );
  return [owned.length > 0 && h("div.row", owned), h("div.segments", offered)];
}

/** For a mode that has nothing to say until a company is chosen. */
export async function needCompany(refresh) {
  showMap((await call("solve", { position: board.position })).view);
  showPanel(h("p.note", "Choose a company first."), setupControls(refresh));
}
