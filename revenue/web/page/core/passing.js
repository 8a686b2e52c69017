// Where in a tapped route a plain hex belongs. The engine then judges the route.

import { facts } from "./facts.js";
import { opposite, sidesOf } from "./pieces.js";

/** What the track from one side of a hex leads to. It runs on through towns that are not `tapped`.
 * @param {Position} position @param {string} from @param {number} side @param {string[]} tapped */
function reached(position, from, side, tapped) {
  const seen = new Set([from]);
  /** @param {string} hex @param {number} exit */
  const follow = (hex, exit) => {
    const next = facts.hexes[hex].around[exit];
    if (!next || seen.has(next)) return;
    const sides = sidesOf(next, position.tiles[next]);
    if (!sides.includes(opposite(exit))) return;
    seen.add(next);
    if (tapped.includes(next) || !/track|town/.test(facts.hexes[next].kind)) return;
    for (const onward of sides) follow(next, onward);
  };
  follow(from, side);
  return seen;
}

/**
 * The places with a plain hex between the two that its track joins, in place of other track that was
 * chosen there. If it joins no two, it leads on from the last. Null if it does neither.
 * @param {Position} position @param {string[]} places @param {string} hex @returns {string[] | null}
 */
export function passing(position, places, hex) {
  const sides = sidesOf(hex, position.tiles[hex]);
  const arms = (/** @type {string[]} */ tapped) =>
    sides.map((side) => reached(position, hex, side, tapped));
  for (const marks of [places, places.filter((place) => facts.hexes[place].stop)]) {
    const ways = arms(marks);
    /** @param {string} from @param {string} to */
    const joins = (from, to) =>
      ways.some((back) => back.has(from) && ways.some((on) => on !== back && on.has(to)));
    const gap = marks.findLastIndex((to, index) => index > 0 && joins(marks[index - 1], to));
    if (gap < 0) continue;
    const from = places.indexOf(marks[gap - 1]) + 1;
    return places.toSpliced(from, places.indexOf(marks[gap], from) - from, hex);
  }
  return arms(places).some((way) => way.has(places[places.length - 1])) ? [...places, hex] : null;
}
