// A run as a player reads it out: stops, bonus, Pullman, total and dividend.

import { h, picture } from "../core/dom.js";
import { capitalised, companyName, trainName } from "../core/names.js";

export const NO_HINTS = "Hints are off in this game, so no best run is shown until it is over.";

/**
 * `control` may give a button for each route. What is not in the run `against` is marked.
 * @param {Api.View} view
 * @param {{control?: (route: Api.RouteItems, index: number) => Content, against?: Api.Items | null}} [options]
 */
export function runItems({ items, lines }, { control, against = items } = {}) {
  if (!items) return null;
  const { routes, pullman, idle } = items;
  const [visited, doubled] = [stopsOf(against), pullmanOf(against)];
  const trains = routes.map((route, index) => {
    const stops = route.stops.map(({ hex, name, value }) =>
      term(name, value, !visited.includes(hex)),
    );
    const bonus = route.bonus > 0 && term("Red-to-red bonus", route.bonus);
    const heading = [
      picture(lines[index]),
      h("b", trainName(route.train)),
      control?.(route, index),
    ];
    return item(heading, route.revenue, h("p.stops", stops, bonus));
  });
  const pullmans = pullman.map(({ hex, name, value }) =>
    item(
      [h("b.pullman", "Pullman"), h(doubled.includes(hex) ? "span" : "mark", `${name} again`)],
      value,
    ),
  );
  const unused = idle.map((train) => item(`${trainName(train)} is not used`, ""));
  return [h("ul.run", trains, pullmans, unused), items.total > 0 && h("p.note", dividend(items))];
}

/** @param {string} name @param {number} value */
const term = (name, value, marked = false) =>
  h("span", marked ? h("mark", name) : name, " ", h("b", value));

/** @param {Content} heading @param {Content} amount @param {Content} [detail] */
function item(heading, amount, detail) {
  return h("li", h("div.bar", h("span.row", heading), h("b.amount", amount)), detail);
}

/** @param {Api.Items} items */
function dividend({ dividend: { owner, full, half, kept } }) {
  if (owner !== undefined) return `${owner} to the owner, ${kept} to the minor.`;
  return `${full} a share in full; ${half} a share in half, keeping ${kept}.`;
}

/** `kind` is good, doubt or bad. @param {string} title @param {Content} amount */
export function headline(title, amount, remark = "", kind = "") {
  const words = h("div", h("h2", title), h("p", { class: `remark ${kind}` }, remark || "\xa0"));
  return h("div.bar.headline", words, h("output.total", amount));
}

/** What a table has paid, beside the best run: the words and their kind, as for `headline`.
 * @param {number} paid @param {{revenue: number, optimal: boolean}} best */
export function gapRemark(paid, { revenue, optimal }) {
  const best = optimal ? "best" : "best found";
  if (paid === revenue) return [optimal ? "The best run" : "The best run found", "good"];
  if (paid < revenue) return [`${revenue - paid} below the ${best} of ${revenue}`, "doubt"];
  return [`${paid - revenue} above the ${best} of ${revenue}: a tile may be missing`, "bad"];
}

/** @param {string | null | undefined} company @param {Content} amount */
export const caption = (company, amount) => [
  company && `${companyName(company)}: `,
  h("b", amount),
];

/** @param {Api.Items | null} items @returns {string[]} */
export const hexesOf = (items) => items?.routes.flatMap((r) => r.hexes) ?? [];

/** @param {Api.Stop} stop */
const hexOf = (stop) => stop.hex;

/** @param {Api.Items | null} items @returns {string[]} */
export const stopsOf = (items) => items?.routes.flatMap((r) => r.stops.map(hexOf)) ?? [];

/** @param {Api.Items | null} items @returns {string[]} */
export const pullmanOf = (items) => items?.pullman.map(hexOf) ?? [];

/** @param {string[]} warnings */
export function warningList(warnings) {
  const items = warnings.map((warning) => h("li", capitalised(warning)));
  return items.length > 0 && h("ul.warnings", items);
}

/** @param {Api.Report} report */
export function violationList({ violations }) {
  const items = violations.map(({ message }) => h("li", capitalised(message)));
  return items.length > 0 && h("ul.violations", items);
}
