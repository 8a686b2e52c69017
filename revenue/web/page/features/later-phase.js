// A train that is not out yet starts a new phase, in which the stops may pay more.

import { edit } from "../board.js";
import { button, h } from "../dom.js";
import { query } from "../engine.js";
import { mount } from "../shell.js";

mount("calculator", ({ position }) => {
  /** @type {string[]} */
  const trains = position.companies[position.company]?.trains ?? [];
  const phase = String(Math.max(0, ...trains.map(Number).filter(Boolean)));
  if (Number(phase) <= Number(position.phase)) return null;
  const request = { position: { ...position, phase }, time_limit: 2 };
  const best = query("solve", request, { lazy: true }).value?.result;
  if (!best) return null;
  const earns = `${best.optimal ? "" : "at least "}${best.revenue}`;
  const start = () => edit((edited) => Object.assign(edited, { phase }));
  return h(
    "div.bar.caution",
    h("p", `The first ${phase}-train starts phase ${phase}, where the best run earns ${earns}.`),
    button(`Go to phase ${phase}`, start, { class: "small" }),
  );
});
