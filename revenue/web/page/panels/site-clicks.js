// What to click on 18xx.games to enter the best run of the turn.

import { h } from "../core/dom.js";
import { fold } from "../core/shell.js";

const NO_ROUTE_FINDER = "This table chose to play without a route finder (auto routing is off).";

/** The stops keep the site's names and coordinates, whichever labels the page shows.
 * @param {Api.Best} best */
function clickList({ clicks, labels }) {
  const trains = clicks.map(({ stops }, index) => {
    const items = stops.map((stop) =>
      h("li", stop.times > 1 || stop.side ? h("b", stop.text) : stop.text),
    );
    return h("li", labels[index], h("ol", items));
  });
  return h("ol.clicks", h("li", "Clear All"), trains, h("li", "Submit"));
}

/** @param {Api.Best} best */
export const siteClicks = (best) => [
  best.auto_routing === false && h("p.caution", NO_ROUTE_FINDER),
  best.clicks.length > 0 && fold("What to click on 18xx.games", true, clickList(best)),
];
