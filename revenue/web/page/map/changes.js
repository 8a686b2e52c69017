// The tiles and tokens in which two boards differ.

import { facts } from "../core/facts.js";
import { citiesOn } from "../core/pieces.js";

/** Known by company and hex, since a new tile may number the cities anew. @param {Position} position */
function tokensOn(position) {
  return Object.keys(facts.hexes).flatMap((hex) =>
    citiesOn(position, hex).flatMap(({ holders, slots }) =>
      holders.slice(0, slots.length).map((name, i) => ({ key: `${name} ${hex}`, at: slots[i] })),
    ),
  );
}

/** The hexes whose tile has changed, and where the new tokens lie.
 * @param {Position} before @param {Position} after @returns {{hexes: string[], tokens: Point[]}} */
export function changesBetween(before, after) {
  const hexes = Object.keys(facts.hexes).filter((hex) => before.tiles[hex] !== after.tiles[hex]);
  const old = tokensOn(before).map(({ key }) => key);
  const tokens = [];
  for (const { key, at } of tokensOn(after)) {
    if (old.includes(key)) old.splice(old.indexOf(key), 1);
    else tokens.push(at);
  }
  return { hexes, tokens };
}
