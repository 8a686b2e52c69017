// The cities' names, large, for when the map's own are too small to read. They give way to pieces.

import { shape } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { placeNames, pointsAlong } from "./name-layout.js";

/** @typedef {import("./name-layout.js").Area} Area */

const SIZE = 36; // the largest that map.css lets them be
const FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif";
const PIECES = ".pieces > *, .values, .pullman, .bonus, [data-over], .mark circle, .changed circle";

export function largeNames() {
  const cities = Object.entries(facts.hexes).filter(([, { kind }]) => /city|offboard/.test(kind));
  const names = cities.map(([hex, { name }]) => shape("text", { "data-of": hex }, name));
  return shape("g", { class: "names", "aria-hidden": true, "font-family": FONT }, names);
}

/** The room that each element takes. One that stays on the map stays as it is.
 * @type {WeakMap<Element, Area[]>} */
const measured = new WeakMap();

/** @param {SVGElement} svg @param {string} selector @param {(node: Element) => Area[]} measure */
function areasOf(svg, selector, measure) {
  const areas = [];
  for (const node of svg.querySelectorAll(selector)) {
    const own = measured.get(node) ?? measure(node);
    measured.set(node, own);
    areas.push(...own);
  }
  return areas;
}

/** @type {CanvasRenderingContext2D | null} */
let ruler;

/** A name, at its city. @param {Element} text */
function wishOf(text) {
  ruler ??= document.createElement("canvas").getContext("2d");
  if (!ruler) return [];
  ruler.font = `600 ${SIZE}px ${FONT}`;
  const { x, y } = facts.hexes[text.getAttribute("data-of") ?? ""];
  return [{ x, y, width: ruler.measureText(text.textContent).width + 8, height: SIZE * 1.2 }];
}

/** @param {SVGElement} svg a pane, once it is drawn @param {(onScreen: Point) => Point} onBoard */
export function arrangeNames(svg, onBoard) {
  const pieces = areasOf(svg, PIECES, (piece) => {
    const { left, top, right, bottom } = piece.getBoundingClientRect();
    const [from, to] = [onBoard({ x: left, y: top }), onBoard({ x: right, y: bottom })];
    return [byMiddle({ ...from, width: to.x - from.x, height: to.y - from.y })];
  });
  /** @param {string} paths @param {number} size @param {number} [cost] */
  const along = (paths, size, cost) =>
    areasOf(svg, paths, (path) =>
      pointsAlong(path.getAttribute("d") ?? "").map(({ x, y }) => ({
        x,
        y,
        width: size,
        height: size,
        cost,
      })),
    );
  const lines = [...along(".route path:first-child", 18), ...along(".board > svg > .track", 6, 5)];
  const texts = [...svg.querySelectorAll(".names text")];
  const wishes = areasOf(svg, ".names text", wishOf);
  const places = placeNames(wishes, [...pieces, ...lines], byMiddle(facts.atlas.box));
  for (const [index, place] of places.entries()) {
    texts[index].classList.toggle("crowded-out", !place);
    const moved = place && `translate(${place.x} ${place.y})`;
    // Setting it to what it is would lay the text out again.
    if (moved && moved !== texts[index].getAttribute("transform"))
      texts[index].setAttribute("transform", moved);
  }
}

/** @param {import("./viewport.js").Box} box */
const byMiddle = ({ x, y, width, height }) => ({
  x: x + width / 2,
  y: y + height / 2,
  width,
  height,
});
