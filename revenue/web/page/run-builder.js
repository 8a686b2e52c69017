// A run that a player taps out stop by stop, for the Checker and for Play.

import { button, h, select, toggle } from "./dom.js";
import { facts, placeName, trainName } from "./facts.js";
import { toast } from "./shell.js";

/** A draft is plain data, so it can be stored. Each train that stays keeps its stops. */
export function draftFor(position, old) {
  const owned = position.companies[position.company].trains;
  const kept = old?.owner === position.company ? old : { active: 0, routes: [], pullman: [] };
  const left = [...kept.routes];
  const routeOf = (train) => {
    const index = left.findIndex((route) => route.train === train);
    return index < 0 ? { train, stops: [] } : left.splice(index, 1)[0];
  };
  const routes = owned.filter((train) => train !== "P").map(routeOf);
  return {
    owner: position.company,
    active: Math.max(routes.indexOf(kept.routes[kept.active]), 0),
    routes,
    pullman: owned.filter((train) => train === "P").map((_, index) => kept.pullman[index] ?? ""),
  };
}

/** Add a stop to the chosen train's route, or take it off if it is the last one. */
export function tapStop(draft, hex) {
  const stops = draft.routes[draft.active]?.stops;
  if (!stops) toast("This company has no train.");
  else if (!facts.hexes[hex].stop) toast("Tap cities, towns, ports and red areas only.");
  else if (stops.at(-1) === hex) stops.pop();
  else stops.push(hex);
}

/** A route joins the run with its second stop: until then it is unfinished, not wrong. */
export function runOf(draft) {
  const routes = draft.routes.filter((route) => route.stops.length > 1);
  return { routes, pullman: draft.pullman.filter(Boolean) };
}

export function draftMarks(draft, report) {
  const stops = draft.routes[draft.active]?.stops ?? [];
  const faults = report.violations.flatMap((violation) => violation.hexes);
  return [
    ...stops.map((hex, index) => ({ hex, kind: "stop", label: index + 1 })),
    ...faults.map((hex) => ({ hex, kind: "fault" })),
  ];
}

export function violationList({ violations }) {
  const items = violations.map(({ code, message }) => h("li", h("code", code), " ", message));
  return items.length > 0 && h("ul.violations", items);
}

/** `changed` is called after each change to the draft; `control(route)` may add a button. */
export function draftControls(draft, changed, control) {
  const apply = (alter) => (value) => {
    alter(value);
    changed();
  };
  const routes = draft.routes.map((route, index) => {
    const active = index === draft.active;
    const stops = route.stops.map((hex, place) =>
      button(
        `${placeName(hex)} ×`,
        apply(() => route.stops.splice(place, 1)),
        { class: "chip" },
      ),
    );
    const hint = active && stops.length < 2 && "Tap its stops in order. Towns may be left out.";
    return h(
      "section",
      h(
        "div.row",
        toggle(
          trainName(route.train),
          active,
          apply(() => (draft.active = index)),
        ),
        stops.length > 0 &&
          button(
            "Clear",
            apply(() => (route.stops = [])),
            { class: "small" },
          ),
        stops.length > 1 && control?.(route),
      ),
      h("div.row", stops, hint && h("p.note", hint)),
    );
  });
  const visited = new Set([...draft.routes.flatMap((route) => route.stops), ...draft.pullman, ""]);
  const options = [...visited].map((hex) => [hex, hex ? placeName(hex) : "nothing"]);
  const pullmans = draft.pullman.map((hex, index) => {
    const choose = apply((value) => (draft.pullman[index] = value));
    return h("label", "The Pullman doubles", select("Pullman", options, hex, choose));
  });
  return [routes, pullmans];
}
