// Which part of the board is on show. All panes pan and zoom together.

import { facts } from "../core/facts.js";

/** @typedef {Point & {width: number, height: number}} Box */

const NARROWEST = 220;
const READABLE = 0.5; // pixels for each unit of the map, from which its own names can be read

/** @type {{svg: SVGElement, moved: () => void}[]} */
const windows = [];
/** @type {Box} */
let view;

/** @returns {Box} */
const whole = () => facts.atlas.box;
/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const resized = new ResizeObserver(() => setView(view));

/** @param {SVGElement} svg @param {() => void} moved */
export function addWindow(svg, moved) {
  windows.push({ svg, moved });
  resized.observe(svg);
  setView(view ?? whole());
}

/** @param {Box} box */
function setView(box) {
  view = box;
  const { clientWidth, clientHeight } = windows[0].svg;
  const scale = Math.min(clientWidth / box.width, clientHeight / box.height);
  for (const { svg, moved } of windows) {
    svg.setAttribute("viewBox", `${box.x} ${box.y} ${box.width} ${box.height}`);
    svg.classList.toggle("far", scale < READABLE);
    if (scale) svg.style.setProperty("--pixel", `${1 / scale}px`);
    moved();
  }
}

export const showAll = () => setView(whole());

/** @param {string} hex */
export function inView(hex) {
  const [{ x, y }, margin] = [facts.hexes[hex], 52];
  const across = x - margin >= view.x && x + margin <= view.x + view.width;
  return across && y - margin >= view.y && y + margin <= view.y + view.height;
}

/** Bring these hexes into view, with some of their surroundings. @param {string[]} hexes */
export function frame(hexes) {
  const { clientWidth, clientHeight } = windows[0].svg;
  const [across, down] = /** @type {const} */ (["x", "y"]).map((axis) => {
    const values = hexes.map((hex) => facts.hexes[hex][axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { middle: (low + high) / 2, size: Math.max(high - low + 160, 520) };
  });
  const scale = Math.max(across.size / clientWidth, down.size / clientHeight);
  if (!Number.isFinite(scale)) return;
  const [width, height] = [clientWidth * scale, clientHeight * scale];
  /** Show more of the board rather than what lies beyond its edge.
   * @type {(middle: number, part: number, first: number, all: number) => number} */
  const start = (middle, part, first, all) =>
    part > all ? first + (all - part) / 2 : clamp(middle - part / 2, first, first + all - part);
  const all = whole();
  const x = start(across.middle, width, all.x, all.width);
  setView({ x, y: start(down.middle, height, all.y, all.height), width, height });
}

/** Pan just far enough to show a point with a margin. @param {Point} point */
export function reveal(point) {
  const x = clamp(view.x, point.x + 60 - view.width, point.x - 60);
  setView({ ...view, x, y: clamp(view.y, point.y + 60 - view.height, point.y - 60) });
}

/** @param {number} factor */
export function zoom(factor) {
  const middle = { x: view.x + view.width / 2, y: view.y + view.height / 2 };
  shift(middle, middle, factor);
}

/** @param {Point} from @param {Point} to @param {number} wanted */
export function shift(from, to, wanted) {
  const [all, size] = [whole(), Math.max(view.width, view.height)];
  const factor = clamp(wanted, size / (all.width * 1.2), size / NARROWEST);
  const [width, height] = [view.width / factor, view.height / factor];
  /** The middle of the view stays on the board, so the map cannot get lost.
   * @type {(axis: "x" | "y", part: number, length: number) => number} */
  const along = (axis, part, length) => {
    const start = from[axis] - (to[axis] - view[axis]) / factor;
    return clamp(start, all[axis] - part / 2, all[axis] + length - part / 2);
  };
  setView({ x: along("x", width, all.width), y: along("y", height, all.height), width, height });
}
