// Shows the server's pictures in one or two panes that pan and zoom together.

import { cornerFinder, NUMBER_RADIUS } from "./corners.js";
import { byId, fill, h, picture, shape } from "./dom.js";
import { facts, placeLabel } from "./facts.js";
import { watchGestures } from "./gestures.js";

const OUTLINE = "m57 0l-28.5 49.4h-57l-28.5-49.4 28.5-49.4h57z";
const NARROWEST = 220;
const panes = [];
let whole; // the board's box
let view; // the part of it on show
let tapped;

export function startMap(onTap) {
  tapped = onTap;
  byId("zoom-in").onclick = () => zoom(1.5);
  byId("zoom-out").onclick = () => zoom(1 / 1.5);
  byId("zoom-all").onclick = showAll;
  byId("sheet").addEventListener("close", () => selectHex(null));
}

/** Each of `views` has an `svg`, and may have a `caption`. Marks are cleared. */
export function showMap(...views) {
  views.forEach(({ svg, caption }, index) => {
    const pane = (panes[index] ??= newPane());
    if (svg !== pane.shown) {
      const drawn = picture(svg);
      const [x, y, width, height] = drawn.getAttribute("viewBox").split(" ").map(Number);
      whole = { x, y, width, height };
      for (const [key, value] of Object.entries(whole)) drawn.setAttribute(key, value);
      fill(pane.board, drawn);
      pane.shown = svg;
    }
    fill(pane.caption, caption);
    fill(pane.marks);
  });
  panes.forEach((pane, index) => (pane.node.hidden = index >= views.length));
  setView(view ?? whole);
}

/** Each mark outlines a `hex` in the style of its `kind`, and may have a `label`. */
export function markHexes(marks) {
  const outlines = marks.map(({ hex, kind }) =>
    shape("g", { class: `mark ${kind}` }, outline(hex)),
  );
  if (!panes.length) return;
  const numbered = marks.filter(({ label }) => label);
  const freeCorner = numbered.length > 0 && cornerFinder(panes[0]);
  const number = ({ hex, kind, label }) => {
    const { x, y } = freeCorner(facts.hexes[hex]);
    const disc = shape("circle", { cx: x, cy: y, r: NUMBER_RADIUS });
    return shape("g", { class: `mark ${kind}` }, disc, shape("text", { x, y: y + 6 }, label));
  };
  // A number lies on a corner that three hexes share, so all numbers go over all outlines.
  fill(panes[0].marks, outlines, numbered.map(number));
}

export function selectHex(hex) {
  if (panes.length) fill(panes[0].selected, hex && outline(hex));
}

export function showAll() {
  if (whole) setView(whole);
}

/** Bring these hexes into view, with some of their surroundings. */
export function showHexes(hexes) {
  if (!hexes.length) return;
  const { clientWidth, clientHeight } = panes[0].node;
  const [across, down] = ["x", "y"].map((axis) => {
    const values = hexes.map((hex) => facts.hexes[hex][axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { middle: (low + high) / 2, size: Math.max(high - low + 160, 520) };
  });
  const scale = Math.max(across.size / clientWidth, down.size / clientHeight);
  const [width, height] = [clientWidth * scale, clientHeight * scale];
  // Show more of the board rather than what lies beyond its edge.
  const start = (middle, part, first, all) =>
    part > all ? first + (all - part) / 2 : clamp(middle - part / 2, first, first + all - part);
  const x = start(across.middle, width, whole.x, whole.width);
  setView({ x, y: start(down.middle, height, whole.y, whole.height), width, height });
}

/** As `showHexes`, but only where the whole map is too small to tap. */
export function showHexesIfSmall(hexes) {
  if (byId("map").clientWidth < 600) showHexes(hexes);
}

function outline(hex, attributes = {}, ...children) {
  const { x, y } = facts.hexes[hex];
  return shape("path", { d: `M${x} ${y}${OUTLINE}`, ...attributes }, children);
}

function newPane() {
  const [board, marks, selected] = [shape("g"), shape("g"), shape("g", { class: "selected" })];
  const targets = Object.keys(facts.hexes).map((hex) =>
    outline(hex, { "data-hex": hex }, shape("title", {}, placeLabel(hex))),
  );
  const svg = shape("svg", {}, board, marks, selected, shape("g", { class: "targets" }, targets));
  const caption = h("p.caption", { "aria-live": "polite" });
  const node = h("div.pane", svg, caption);
  const onBoard = ({ x, y }) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM().inverse());
  watchGestures(svg, {
    move: (from, to, factor) => shift(onBoard(from), onBoard(to), factor),
    tap: ({ x, y }) => tapped(document.elementFromPoint(x, y)?.dataset.hex),
  });
  byId("panes").append(node);
  return { node, svg, board, marks, selected, caption };
}

function zoom(factor) {
  const middle = { x: view.x + view.width / 2, y: view.y + view.height / 2 };
  shift(middle, middle, factor);
}

function shift(from, to, wanted) {
  const size = Math.max(view.width, view.height);
  const factor = clamp(wanted, size / (whole.width * 1.2), size / NARROWEST);
  const [width, height] = [view.width / factor, view.height / factor];
  // The middle of the view stays on the board, so the map cannot get lost.
  const along = (axis, part, all) => {
    const start = from[axis] - (to[axis] - view[axis]) / factor;
    return clamp(start, whole[axis] - part / 2, whole[axis] + all - part / 2);
  };
  setView({
    x: along("x", width, whole.width),
    y: along("y", height, whole.height),
    width,
    height,
  });
}

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

function setView(box) {
  view = box;
  for (const { svg } of panes) {
    svg.setAttribute("viewBox", `${box.x} ${box.y} ${box.width} ${box.height}`);
  }
}
