// From a line drawn over the map to the tiles that carry it.

import { facts } from "../core/facts.js";
import { between, distance } from "../core/gestures.js";
import {
  best,
  centresOf,
  joins,
  layTile,
  opposite,
  sidesOf,
  tileColour,
  tileOf,
  tilesLeft,
} from "../core/pieces.js";
import { acrossEdge, hexAt } from "./places.js";

// A finger is in a hex once it is this near its middle, so grazing a corner does not count.
const INSIDE = 42;
const SAMPLE = 8;

/** The `hexes` that a line has been in, from its `start` to its `tip`.
 * @typedef {{hexes: string[], start: Point, tip: Point}} Line */

/** @param {string} from @param {string} to @returns {number} -1 if they are no neighbours */
const sideTo = (from, to) => facts.hexes[from].around.indexOf(to);

/** The line after the finger has moved on. Going straight back takes a hex off again.
 * @param {Line} line @param {Point} point @returns {Line} */
export function extended(line, point) {
  const hexes = [...line.hexes];
  const samples = Math.ceil(distance(line.tip, point) / SAMPLE);
  for (let sample = 1; sample <= samples; sample++) {
    const hex = hexAt(between(line.tip, point, sample / samples), undefined, INSIDE);
    if (!hex || hex === hexes.at(-1)) continue;
    if (hex === hexes.at(-2)) hexes.pop();
    else hexes.push(...wayTo(hexes[hexes.length - 1], hex, line.tip));
  }
  return { ...line, hexes, tip: point };
}

/** A line along an edge touches no middle; it goes through the hexes nearest to the finger.
 * @param {string} from @param {string} to @param {Point} near @returns {string[]} */
function wayTo(from, to, near) {
  if (sideTo(from, to) >= 0) return [to];
  const away = (/** @type {string} */ hex) => distance(facts.hexes[hex], facts.hexes[to]);
  const closer = facts.hexes[from].around
    .filter((hex) => hex !== null)
    .filter((hex) => away(hex) < away(from) - 50);
  const next = hexAt(near, closer, Number.POSITIVE_INFINITY);
  return next ? [next, ...wayTo(next, to, near)] : [to];
}

/** A line that ends at an edge, on either side of it, has a loose end there: it only points `beyond`.
 * @param {string[]} hexes @param {Point} end */
function looseEnd(hexes, end) {
  const last = hexes[hexes.length - 1];
  const beyond = acrossEdge(last, end);
  if (beyond && beyond === hexes.at(-2)) return { hexes: hexes.slice(0, -1), beyond: last };
  return { hexes, beyond };
}

/** The hexes that a line lays track in, and those at which its loose ends point. @param {Line} line */
export function courseOf({ hexes, start, tip }) {
  const ahead = looseEnd(hexes, tip);
  const back = looseEnd(ahead.hexes.toReversed(), start);
  return { hexes: back.hexes.toReversed(), before: back.beyond, beyond: ahead.beyond };
}

/** For each hex, the sides of each pass through it. @param {Line} line */
export function passesOf(line) {
  const { hexes, before, beyond } = courseOf(line);
  /** @type {Map<string, number[][]>} */
  const passes = new Map();
  for (const [index, hex] of hexes.entries()) {
    const ends = [...new Set([hexes[index - 1] ?? before, hexes[index + 1] ?? beyond])].filter(
      Boolean,
    );
    const sides = ends.map((end) => sideTo(hex, end)).filter((side) => side >= 0);
    if (sides.length) passes.set(hex, [...(passes.get(hex) ?? []), sides]);
  }
  return passes;
}

/** @param {number[]} sides @param {number[]} among */
export const within = (sides, among) => sides.every((side) => among.includes(side));

/** The track of a hex that must stay: all of it, except the loose ends of a guess.
 * @param {Position} position @param {Record<string, number[]>} guessed @param {string} hex */
function sureSides(position, guessed, hex) {
  /** @param {number} side */
  const met = (side) => {
    const other = facts.hexes[hex].around[side];
    return (
      other && (guessed[other] ?? sidesOf(other, position.tiles[other])).includes(opposite(side))
    );
  };
  const sides = sidesOf(hex, position.tiles[hex]);
  return hex in guessed ? sides.filter((side) => guessed[hex].includes(side) || met(side)) : sides;
}

/**
 * The tiles with the least track that have all these sides, and keep the cities as they are joined.
 * They are of one colour, except that green and brown have the same sides in the three capitals.
 * @param {string} hex @param {number[]} sides @param {string | undefined} kept @returns {string[]}
 */
function fitting(hex, sides, kept) {
  const lays = facts.hexes[hex].lays.filter(
    (lay) =>
      within(sides, sidesOf(hex, lay)) &&
      centresOf(hex, kept).every((old) =>
        centresOf(hex, lay).some((c) => within(old.sides, c.sides)),
      ),
  );
  return lays.filter((lay) => sidesOf(hex, lay).length === sidesOf(hex, lays[0]).length);
}

/** 0 for yellow, 1 for green and so on. @param {string} colour */
function ageOf(colour) {
  const colours = facts.phases.map((phase) => facts.stages[phase].colour);
  return [...new Set(colours)].indexOf(colour);
}

/** A guess moves the phase on only if it must. Then it counts most that the `sure` sides stay.
 * @param {Position} position @param {string} hex @param {number[][]} passes
 * @param {number[]} sure @param {string} lay */
function likelihood(position, hex, passes, sure, lay) {
  const laid = position.tiles[hex];
  const left = tilesLeft(position, lay) + (laid && tileOf(laid) === tileOf(lay) ? 1 : 0);
  const through = passes.filter((sides) => centresOf(hex, lay).some((c) => within(sides, c.sides)));
  const keeps = laid && within(sidesOf(hex, laid), sidesOf(hex, lay));
  const supply = left > 0 ? left / 100 : -3;
  const age = ageOf(tileColour(lay));
  const early = Math.max(age - ageOf(facts.stages[position.phase].colour), 0);
  return (
    -1000 * early +
    (within(sure, sidesOf(hex, lay)) ? 100 + 5 * age : 0) +
    10 * through.length +
    joins(position, hex, lay) +
    (keeps ? 1.5 : 0) +
    (lay === laid ? 0.5 : 0) +
    supply
  );
}

/**
 * Lay a line's track on a position. It gives the hexes where several tiles fit, each with its
 * tiles, the likeliest first, and those where none does.
 * @param {Position} position @param {Record<string, number[]>} guessed @param {Line} line
 */
export function trace(position, guessed, line) {
  /** @type {{doubts: Record<string, string[]>, blocked: string[]}} */
  const outcome = { doubts: {}, blocked: [] };
  const all = [...passesOf(line)].filter(([hex]) => facts.hexes[hex].lays.length);
  const sure = new Map(all.map(([hex]) => [hex, sureSides(position, guessed, hex)]));
  // Tiles that the line decides go first, so that the guesses can meet them.
  for (const [hex, passes] of all.sort((a, b) => b[1].flat().length - a[1].flat().length)) {
    const [laid, guess] = [position.tiles[hex], hex in guessed];
    const sides = [...new Set([...(sure.get(hex) ?? []), ...passes.flat()])];
    const ends = facts.hexes[hex].kind === "track" && sides.length < 2; // in an empty hex
    const there = within(sides, sidesOf(hex, laid));
    // A capital's green tile keeps the printed track, and may add nothing but loose ends.
    if (there && !laid && facts.hexes[hex].centres.length > 1) guessed[hex] = sides;
    if (ends || (there && !(guess && laid))) continue;
    const drawn = guess ? [...new Set([...guessed[hex], ...passes.flat()])] : sides;
    const kept = guess ? undefined : laid;
    const lays = [...new Set([sides, drawn].flatMap((each) => fitting(hex, each, kept)))];
    const score = (/** @type {string} */ lay) => likelihood(position, hex, passes, sides, lay);
    lays.sort((a, b) => score(b) - score(a));
    if (!lays.length) {
      outcome.blocked.push(hex);
      continue;
    }
    layTile(position, hex, lays[0]);
    delete guessed[hex];
    if (lays.length > 1) outcome.doubts[hex] = lays;
    // A stop may always be a later tile, of which a loose end was left out.
    if (lays.length > 1 || facts.hexes[hex].stop) guessed[hex] = drawn;
  }
  return outcome;
}

/** For each guess that still stands, all that may lie there in this phase. Null is the printed hex.
 * @param {Position} position @param {Record<string, number[]>} guessed */
export function guessesOn(position, guessed) {
  const newest = ageOf(facts.stages[position.phase].colour);
  const guesses = Object.entries(guessed).map(([hex, drawn]) => {
    const sure = sureSides(position, guessed, hex);
    const lays = [sure, drawn]
      .flatMap((sides) => fitting(hex, sides, undefined))
      .filter((lay) => ageOf(tileColour(lay)) <= newest);
    return { hex, tiles: [...new Set([position.tiles[hex] ?? null, ...lays])] };
  });
  return guesses.filter(({ tiles }) => tiles.length > 1);
}

/** For each traced stop that may be of a later colour in this phase, a tile of the latest colour.
 * @param {Position} position @param {Record<string, number[]>} guessed */
export function upgradesOn(position, guessed) {
  const newest = ageOf(facts.stages[position.phase].colour);
  const age = (/** @type {string | undefined} */ lay) => (lay ? ageOf(tileColour(lay)) : 0);
  const stops = Object.keys(guessed).filter((hex) => facts.hexes[hex].stop);
  return stops.flatMap((hex) => {
    const [laid, sure] = [position.tiles[hex], sureSides(position, guessed, hex)];
    const kept = centresOf(hex, laid).map(({ sides }) => sides.filter((s) => sure.includes(s)));
    const later = facts.hexes[hex].lays
      .filter((lay) => age(lay) > age(laid) && age(lay) <= newest)
      .filter((lay) => kept.every((old) => centresOf(hex, lay).some((c) => within(old, c.sides))));
    // What was not drawn most likely joins nothing.
    const tile = best(later, (lay) => 100 * age(lay) - joins(position, hex, lay));
    return tile ? [{ hex, tile }] : [];
  });
}
