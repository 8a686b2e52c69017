// Tiles and tokens as things that a hand moves. Which tile fits where comes from `api/start`, and
// the engine judges the board. The functions that change a position are for use within `edit`.

import { companyFacts, facts, tokenHex } from "./facts.js";
import { distance } from "./gestures.js";

/** @typedef {Api.Centre & {token: string, holders: string[]}} City */

/** @param {string} hex @param {string | null | undefined} lay @returns {Api.Centre[]} */
export const centresOf = (hex, lay) => (lay ? facts.atlas.lays[lay] : facts.hexes[hex]).centres;

/** @param {string} hex @param {string | null | undefined} lay */
export const sidesOf = (hex, lay) => centresOf(hex, lay).flatMap(({ sides }) => sides);

/** @param {string} lay @returns {string} */
export const tileColour = (lay) => facts.atlas.lays[lay].colour;

/** A tile's number, without its rotation. @param {string} lay */
export const tileOf = (lay) => lay.split("/")[0];

/** Below 0 on a board that has more than the box. @param {Position} position @param {string} lay */
export function tilesLeft({ tiles }, lay) {
  const laid = Object.values(tiles).filter((other) => tileOf(other) === tileOf(lay));
  return facts.atlas.lays[lay].count - laid.length;
}

/** @param {number} side */
export const opposite = (side) => (side + 3) % 6;

/** With their slots as points of the map. @param {Position} position @param {string} hex @returns {City[]} */
export function citiesOn(position, hex) {
  const [centres, middle] = [centresOf(hex, position.tiles[hex]), facts.hexes[hex]];
  if (middle.kind !== "city") return [];
  return centres.map(({ sides, slots }, index) => {
    const token = centres.length > 1 ? `${hex}-${index}` : hex;
    const holders = Object.keys(position.companies).filter((name) =>
      position.companies[name].tokens.includes(token),
    );
    const points = slots.map(({ x, y }) => ({ x: middle.x + x, y: middle.y + y }));
    return { token, sides, slots: points, holders };
  });
}

/** @param {City} city */
export const hasRoom = ({ holders, slots }) => holders.length < slots.length;

/** A company's entry, which is added if it has none. @param {Position} position @param {string} name */
export function entryOf(position, name) {
  position.companies[name] ??= { trains: [], tokens: [] };
  return position.companies[name];
}

/** The first of the items that score most.
 * @template T @param {T[]} items @param {(item: T) => number} score @returns {T | undefined} */
export const best = (items, score) => items.toSorted((a, b) => score(b) - score(a))[0];

/** The cities that the engine allows a token when its hex goes from one tile to another.
 * @param {string} hex @param {string} name @param {number} city @returns {number[]} */
function citiesAfter(hex, name, city, from = "", to = "") {
  const moves = facts.hexes[hex].token_moves[from]?.[to];
  return moves ? (moves[name] ?? moves[""])[city] : [0];
}

/** @param {Position} position @param {string} hex @param {string} name @param {number[]} allowed */
function settle(position, hex, name, allowed) {
  const city = citiesOn(position, hex).find(
    (each, index) => allowed.includes(index) && hasRoom(each) && !each.holders.includes(name),
  );
  if (city) entryOf(position, name).tokens.push(city.token);
}

/** A token that finds no room leaves the map.
 * @param {Position} position @param {string} hex @param {string} [lay] without one, the tile comes off */
export function layTile(position, hex, lay) {
  const tokens = citiesOn(position, hex).flatMap(({ holders }, city) =>
    holders.map((name) => ({ name, to: citiesAfter(hex, name, city, position.tiles[hex], lay) })),
  );
  if (lay) position.tiles[hex] = lay;
  else delete position.tiles[hex];
  for (const company of Object.values(position.companies)) {
    company.tokens = company.tokens.filter((token) => tokenHex(token) !== hex);
  }
  tokens.sort((a, b) => a.to.length - b.to.length); // those with no choice go first
  for (const { name, to } of tokens) settle(position, hex, name, to);
}

/** Bring a company into play; a minor comes with its token at home, if there is room.
 * @param {Position} position @param {string} name */
export function addCompany(position, name) {
  if (name in position.companies) return;
  entryOf(position, name);
  const home = companyFacts(name)?.home;
  if (!home) return;
  const { hex, city } = home;
  settle(position, hex, name, citiesAfter(hex, name, city, "", position.tiles[hex]));
}

/** Take a company's token out of a city, or put it in; in a full city it takes another's place.
 * @param {Position} position @param {City} city @param {string} name */
export function switchToken(position, city, name) {
  const { token, holders } = city;
  const leaving = holders.includes(name) ? name : !hasRoom(city) && holders.at(-1);
  if (leaving) {
    const company = entryOf(position, leaving);
    company.tokens = company.tokens.filter((other) => other !== token);
  }
  if (leaving !== name) entryOf(position, name).tokens.push(token);
  position.company ??= name;
}

/** The city that a finger means. One that is full counts only if all are, or to take a token off.
 * @param {Position} position @param {string} hex @param {string} name @param {Point} point */
export function cityMeant(position, hex, name, point) {
  const cities = citiesOn(position, hex);
  const likely = cities.filter((city) => hasRoom(city) || city.holders.includes(name));
  return best(likely.length ? likely : cities, ({ slots }) => -distance(slots[0], point));
}

/** How well a tile meets the track around it. The tile on the table most likely does.
 * @param {Position} position @param {string} hex @param {string} lay */
export function joins(position, hex, lay) {
  let score = 0;
  for (const side of sidesOf(hex, lay)) {
    const other = facts.hexes[hex].around[side];
    if (other && sidesOf(other, position.tiles[other]).includes(opposite(side))) score += 2;
    else if (other && other in position.tiles) score -= 1;
  }
  return score;
}
