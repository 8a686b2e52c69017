// Which hex, or which edge, a point of the board means.

import { facts } from "../core/facts.js";
import { distance } from "../core/gestures.js";

const RADIUS = 60;
const NEAR_EDGE = 38; // from a hex's middle; the edge itself is at 52

/** The nearest of some hexes, if its middle lies within reach.
 * @param {Point} point @param {string[]} hexes @returns {string | undefined} */
export function hexAt(point, hexes = Object.keys(facts.hexes), reach = RADIUS) {
  const away = (/** @type {string} */ hex) => distance(point, facts.hexes[hex]);
  return hexes.filter((hex) => away(hex) <= reach).sort((a, b) => away(a) - away(b))[0];
}

/** The neighbour whose edge a point has all but reached, or has crossed.
 * @param {string} hex @param {Point} point @returns {string | undefined} */
export function acrossEdge(hex, point) {
  const middle = facts.hexes[hex];
  const neighbours = middle.around.filter((other) => other !== null);
  const other = hexAt(point, neighbours, Number.POSITIVE_INFINITY);
  if (!other) return undefined;
  const far = facts.hexes[other];
  const along =
    (point.x - middle.x) * (far.x - middle.x) + (point.y - middle.y) * (far.y - middle.y);
  return along / distance(middle, far) > NEAR_EDGE ? other : undefined;
}
