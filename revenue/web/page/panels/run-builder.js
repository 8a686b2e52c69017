// The controls for a run that a player taps out, and the verdict on it.

import { button, h, select, toggle } from "../core/dom.js";
import { changeDraft, draftOf, draftSteps, finished, isStop, runOf } from "../core/drafts.js";
import { query } from "../core/engine.js";
import { listed, placeName, trainName } from "../core/names.js";
import { notify, waiting } from "../core/shell.js";
import { markHexes, showBoard, showMap } from "../map/map.js";
import { caption, violationList } from "./run-view.js";

/** Ask for the verdict on a draft, and show it on the map.
 * @param {string} key @param {Position} position @param {number} seconds for the best run */
export function judged(key, position, seconds) {
  const draft = draftOf(key, position);
  const request = { position, run: runOf(draft), add_towns: !draft.bare, time_limit: seconds };
  const answer = query("check", request);
  const { report, view } = answer.value ?? {};
  if (view && report)
    showMap({ svg: view.svg, caption: caption(report.company, report.revenue ?? "illegal") });
  else showBoard(position);
  const stops = draft.routes[draft.active]?.stops ?? [];
  const faults = report?.violations.flatMap(({ hexes }) => hexes) ?? [];
  markHexes([
    ...stops.map((hex, index) => ({ hex, kind: "stop", label: index + 1 })),
    ...addedStops(answer.value).map((hex) => ({ hex, kind: "other", label: "+" })),
    ...faults.map((hex) => ({ hex, kind: "fault" })),
  ]);
  return answer;
}

/** The stops that the checker has put between those tapped. @param {Api.Checked} [verdict] @returns {string[]} */
export const addedStops = (verdict) => verdict?.added.flat() ?? [];

/** The broken rules, and where the run that was judged is not just the one tapped.
 * @param {string} key @param {Position} position @param {import("../core/engine.js").Answer<Api.Checked>} answer */
export function judgement(key, position, answer) {
  if (!answer.value) return waiting(answer, "Checking the run…");
  const { routes, bare } = draftOf(key, position);
  const added = addedStops(answer.value).map(placeName);
  const unfinished = routes.filter(
    (route) => route.stops.length > (finished(route)?.stops.length ?? 0),
  );
  const strict = () =>
    changeDraft(key, position, (draft) => {
      draft.bare = !bare;
    });
  const way = bare ? "the shortest way" : "the track that pays most";
  const words = `Added on ${way}: ${listed(added)}. To go another way, tap a plain hex there.`;
  const fewest = toggle("Fewest towns", Boolean(bare), strict, { class: "small" });
  return [
    violationList(answer.value.report),
    added.length > 0 ? h("div.bar.caution", h("p.added", words), fewest) : bare && fewest,
    unfinished.map(({ train }) => h("p.note", `The ${trainName(train)} needs another stop.`)),
  ];
}

/** @param {string} key @param {Position} position @param {(route: import("../core/drafts.js").Tapped) => Content} [control] */
export function draftControls(key, position, control) {
  const { routes, active, pullman, spare } = draftOf(key, position);
  /** @param {(draft: import("../core/drafts.js").Draft) => unknown} alter */
  const change = (alter) => changeDraft(key, position, alter);
  const sections = routes.map((route, index) => {
    const chips = route.stops.map((hex, place) =>
      button(
        `${isStop(hex) ? "" : "via "}${placeName(hex)} ×`,
        () => change((draft) => draft.routes[index].stops.splice(place, 1)),
        { class: "chip" },
      ),
    );
    const choose = () => change((draft) => Object.assign(draft, { active: index }));
    const clear = () => {
      change((draft) => draft.routes[index].stops.splice(0));
      const back = { label: "Bring it back", run: () => draftSteps(key).undo?.() };
      notify(`The route of the ${trainName(route.train)} is cleared.`, back);
    };
    const hint = index === active && chips.length < 2;
    return h(
      "section.route-draft",
      h(
        "div.row",
        toggle(trainName(route.train), index === active, choose),
        chips.length > 0 && button("Clear", clear, { class: "small" }),
        finished(route) && control?.(route),
      ),
      h("div.row", chips, hint && h("p.note", "Tap its stops in order. Towns may be left out.")),
    );
  });
  const visited = new Set([
    ...routes.flatMap((route) => route.stops.filter(isStop)),
    ...pullman,
    "",
  ]);
  const options = [...visited].map((hex) => [hex, hex ? placeName(hex) : "nothing"]);
  const pullmans = pullman.map((hex, index) => {
    const choose = (/** @type {string} */ stop) =>
      change((draft) => draft.pullman.splice(index, 1, stop));
    return h("label", "The Pullman doubles", select("Pullman", options, hex, choose));
  });
  const kept = spare.map(({ train }) =>
    h(
      "p.note",
      `A route is kept for the ${trainName(train)}, which the company does not have now.`,
    ),
  );
  return [sections, pullmans, kept];
}
