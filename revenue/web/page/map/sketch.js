// A board put together from the pieces in `api/start`, for as long as the engine has not drawn it.

import { picture, shape } from "../core/dom.js";
import { colourOf, facts } from "../core/facts.js";
import { companyShort } from "../core/names.js";
import { citiesOn } from "../core/pieces.js";

/** A tile in its place on the map. @param {string} hex @param {string} lay */
export function tileOn(hex, lay) {
  const [tile, { x, y }] = [picture(facts.atlas.lays[lay].svg), facts.hexes[hex]];
  const [, , width, height] = (tile.getAttribute("viewBox") ?? "").split(" ").map(Number);
  const box = { x: x - width / 2, y: y - height / 2, width, height };
  for (const [key, value] of Object.entries(box)) tile.setAttribute(key, `${value}`);
  return tile;
}

/** @param {Point} at @param {string} name @param {boolean} own */
function token({ x, y }, name, own) {
  const short = companyShort(name);
  const [ground, ink] = own ? [colourOf(name), "#fff"] : ["#fff", colourOf(name)];
  const disc = { cx: x, cy: y, r: 13.3, fill: ground, stroke: colourOf(name), "stroke-width": 2.6 };
  const size = short.length > 2 ? 9 : 14;
  const words = { x, y: y + size * 0.35, fill: ink, "font-size": size, "font-weight": "bold" };
  return [shape("circle", disc), shape("text", words, short)];
}

/** @param {Position} [position] without one, the printed map */
export function sketch(position = facts.positions.empty) {
  const map = picture(facts.atlas.maps[Number(facts.stages[position.phase].late)]);
  const hexes = Object.keys(position.tiles);
  const names = hexes.map((hex) => {
    const { name, x, y } = facts.hexes[hex];
    return name && shape("text", { x, y: y - 28, class: "sketched" }, name);
  });
  const tokens = Object.keys(facts.hexes)
    .flatMap((hex) => citiesOn(position, hex))
    .map(({ holders, slots }) =>
      holders
        .slice(0, slots.length)
        .map((name, i) => token(slots[i], name, name === position.company)),
    );
  const tiles = hexes.map((hex) => tileOn(hex, position.tiles[hex]));
  map.append(
    shape("g", { class: "sketch" }, tiles, shape("g", { class: "pieces" }, tokens), names),
  );
  return map;
}
