// A train that is not out yet starts a new phase, in which the stops may pay more and trains rust.

import { button, h } from "../core/dom.js";
import { query } from "../core/engine.js";
import { phaseOfPieces, rust } from "../core/phases.js";
import { choosePhase } from "./companies.js";

/** @param {Position} position */
export function laterPhase(position) {
  const phase = phaseOfPieces({ ...position, tiles: {} }, position.phase, []);
  if (phase === position.phase || !position.company) return null;
  const later = { ...structuredClone(position), phase };
  rust(later);
  const request = { position: later, time_limit: 2 };
  const best = query("solve", request, { lazy: true }).value?.result;
  if (!best) return null;
  const earns = `${best.optimal ? "" : "at least "}${best.revenue}`;
  return h(
    "div.bar.caution",
    h("p", `The first ${phase}-train starts phase ${phase}, where the best run earns ${earns}.`),
    button(`Go to phase ${phase}`, () => choosePhase(phase), { class: "small" }),
  );
}
