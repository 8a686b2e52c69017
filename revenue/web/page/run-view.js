// A run as a player reads it out: stops, bonus, Pullman, total and dividend.

import { h, picture } from "./dom.js";
import { companyName, trainName } from "./facts.js";

/** `control(route, index)` may give a button for each route. */
export function runItems({ items, lines }, control) {
  const routes = items.routes.map((route, index) => {
    const stops = route.stops.map((stop) => term(stop.name, stop.value));
    const bonus = route.bonus > 0 && term("Red-to-red bonus", route.bonus);
    const heading = [
      picture(lines[index]),
      h("b", trainName(route.train)),
      control?.(route, index),
    ];
    return item(heading, route.revenue, h("p.stops", stops, bonus));
  });
  const doubled = items.pullman.map((stop) =>
    item([h("b.pullman", "Pullman"), `${stop.name} again`], stop.value),
  );
  const idle = items.idle.map((train) => item(`${trainName(train)} is not used`, ""));
  return [h("ul.run", routes, doubled, idle), items.total > 0 && h("p.note", dividend(items))];
}

const term = (name, value) => h("span", `${name} `, h("b", value));

function item(heading, amount, detail) {
  return h("li", h("div.bar", h("span.row", heading), h("b.amount", amount)), detail);
}

function dividend({ dividend: { owner, full, half, kept } }) {
  if (owner !== undefined) return `${owner} to the owner, ${kept} to the minor.`;
  return `${full} a share in full; ${half} a share in half, keeping ${kept}.`;
}

export function headline(title, amount, remark, kind = "") {
  const words = h("div", h("h2", title), h("p", { class: `remark ${kind}` }, remark));
  return h("div.bar.headline", words, h("output.total", amount));
}

export const caption = (company, amount) => [`${companyName(company)}: `, h("b", amount)];

export const hexesOf = (items) => items?.routes.flatMap((route) => route.hexes) ?? [];

export function warningList(warnings) {
  return h(
    "ul.warnings",
    warnings.map((warning) => h("li", warning)),
  );
}
