// The map. A view says what it shows, and the last word counts; `drawScene` then puts it on screen.

import { byId, fill, h, nodesOf, picture, shape } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { distance, watchGestures } from "../core/gestures.js";
import { naming, placeLabel, placeName, relabel } from "../core/names.js";
import { patch } from "../core/patch.js";
import { closeSheet, presentView } from "../core/shell.js";
import { noteTapOnMap } from "../core/taps.js";
import { cornerFinder, NUMBER_RADIUS } from "./corners.js";
import { watchKeys } from "./map-keys.js";
import { sketch } from "./sketch.js";
import { addWindow, frame, shift, showAll, zoom } from "./viewport.js";

const OUTLINE = "m57 0l-28.5 49.4h-57l-28.5-49.4 28.5-49.4h57z";
const RADIUS = 60;

/**
 * A picture is the engine's `svg`, or a `position` that the page sketches itself.
 * @typedef {{hex: string, kind: string, label?: string | number}} Mark
 * @typedef {{svg?: string, position?: Position, caption?: Content, marks?: Mark[]}} Picture
 * @typedef {(start: Point) => import("../core/gestures.js").Stroke | undefined} Pen
 * @typedef {{pictures: Picture[], selected?: string, framed?: string[], pen?: Pen,
 *   tools?: Content}} Scene
 */

/** @type {Scene} */
let scene;
/** @type {Scene & {mode?: string}} */
let shown = { pictures: [] };
/** @type {ReturnType<typeof newPane>[]} */
const panes = [];

export function beginScene() {
  scene = { pictures: [{}] };
}

/** One picture, or two side by side. Marks are cleared. @param {Picture[]} pictures */
export function showMap(...pictures) {
  scene.pictures = pictures;
}

/** A board without a run, which needs no engine. @param {Position} position @param {Content} [caption] */
export const showBoard = (position, caption) => showMap({ position, caption });

/** Each mark outlines a `hex` in the style of its `kind`. @param {Mark[]} marks */
export function markHexes(marks) {
  scene.pictures[0] = { ...scene.pictures[0], marks };
}

/** @param {string} hex */
export function selectHex(hex) {
  scene.selected = hex;
}

/** Bring hexes into view, once: the player may then move the map. @param {string[]} hexes */
export function showHexes(hexes) {
  if (hexes.length) scene.framed = hexes;
}

/** As `showHexes`, but only where the whole map is too small to tap. @param {string[]} hexes */
export function showHexesIfSmall(hexes) {
  if (byId("map").clientWidth < 600) showHexes(hexes);
}

/** Buttons on the map, and what one finger draws with. @param {Content} tools @param {Pen} [pen] */
export function showTools(tools, pen) {
  Object.assign(scene, { tools, pen });
}

/** Show something over the map during a drag, until the next drawing. @param {Content} content */
export const preview = (content) => fill(panes[0].preview, content);

export function startMap() {
  byId("zoom-in").onclick = () => zoom(1.5);
  byId("zoom-out").onclick = () => zoom(1 / 1.5);
  byId("zoom-all").onclick = showAll;
}

/** @param {string} mode */
export function drawScene(mode) {
  while (panes.length < scene.pictures.length) panes.push(newPane());
  for (const [index, pane] of panes.entries()) pane.node.hidden = index >= scene.pictures.length;
  if ((mode !== shown.mode || scene.pictures.length < shown.pictures.length) && shown.framed) {
    shown.framed = undefined;
    showAll();
  }
  if (scene.framed && String(scene.framed) !== String(shown.framed)) frame(scene.framed);
  for (const [index, each] of scene.pictures.entries()) drawPane(panes[index], each);
  fill(panes[0].selected, scene.selected && outline(scene.selected));
  patch(byId("tools"), nodesOf(scene.tools));
  byId("map").classList.toggle("drawing", Boolean(scene.pen));
  shown = { ...scene, mode, framed: scene.framed ?? shown.framed };
}

/** @param {ReturnType<typeof newPane>} pane @param {Picture} picture */
function drawPane(pane, { svg, position, caption, marks = [] }) {
  const board = naming() + (svg ?? JSON.stringify(position));
  if (pane.drawn.naming !== naming()) {
    for (const target of pane.targets) {
      const label = placeLabel(target.dataset.hex ?? "");
      fill(target, shape("title", {}, label)).setAttribute("aria-label", label);
    }
  }
  if (board !== pane.drawn.board) {
    const drawn = relabel(svg ? picture(svg) : sketch(position));
    for (const [key, value] of Object.entries(facts.atlas.box)) drawn.setAttribute(key, `${value}`);
    const names = new Set(Object.keys(facts.hexes).filter(isNamed).map(placeName));
    for (const text of drawn.querySelectorAll("text")) {
      if (names.has(text.textContent ?? "")) text.classList.add("place");
    }
    drawn.setAttribute("aria-hidden", "true");
    for (const name of pane.names.querySelectorAll("text")) {
      name.classList.toggle("covered", !!drawn.querySelector(`[data-over=${name.dataset.of}]`));
    }
    fill(pane.board, drawn);
    fill(pane.preview);
  }
  const marked = JSON.stringify(marks);
  if (board !== pane.drawn.board || marked !== pane.drawn.marks) drawMarks(pane, marks);
  patch(pane.caption, nodesOf(caption));
  pane.drawn = { board, marks: marked, naming: naming() };
}

/** @param {string} hex */
const isNamed = (hex) => facts.hexes[hex].name;

/** @param {ReturnType<typeof newPane>} pane @param {Mark[]} marks */
function drawMarks(pane, marks) {
  const outlines = marks.map(({ hex, kind }) =>
    shape("g", { class: `mark ${kind}` }, outline(hex)),
  );
  const numbered = marks.filter(({ label }) => label);
  const freeCorner = numbered.length
    ? cornerFinder(pane.board, (point) => onBoard(point, pane.svg))
    : null;
  const numbers = numbered.map(({ hex, kind, label }) => {
    const { x, y } = freeCorner?.(facts.hexes[hex]) ?? facts.hexes[hex];
    const disc = shape("circle", { cx: x, cy: y, r: NUMBER_RADIUS });
    return shape("g", { class: `mark ${kind}` }, disc, shape("text", { x, y: y + 6 }, label));
  });
  // A number lies on a corner that three hexes share, so all numbers go over all outlines.
  fill(pane.marks, outlines, numbers);
}

/** @param {string} hex @param {object} [attributes] */
export function outline(hex, attributes = {}) {
  const { x, y } = facts.hexes[hex];
  return shape("path", { d: `M${x} ${y}${OUTLINE}`, ...attributes });
}

/** The nearest of some hexes, if its middle lies within reach.
 * @param {Point} point @param {string[]} hexes @returns {string | undefined} */
export function hexAt(point, hexes = Object.keys(facts.hexes), reach = RADIUS) {
  const away = (/** @type {string} */ hex) => distance(point, facts.hexes[hex]);
  return hexes.filter((hex) => away(hex) <= reach).sort((a, b) => away(a) - away(b))[0];
}

/** A point of the screen as a point of the board. @param {Point} point @param {SVGElement} svg @returns {Point} */
export function onBoard({ x, y }, svg = panes[0].svg) {
  const toScreen = /** @type {SVGSVGElement} */ (svg).getScreenCTM();
  const found = new DOMPoint(x, y).matrixTransform(toScreen?.inverse());
  return { x: found.x, y: found.y };
}

/** The cities' names, large, for when the map's own are too small to read. */
function largeNames() {
  const cities = Object.entries(facts.hexes).filter(([, { kind }]) => /city|offboard/.test(kind));
  const names = cities.map(([hex, { name, x, y }]) =>
    shape("text", { x, y: y - 26, "data-of": hex }, name),
  );
  return shape("g", { class: "names", "aria-hidden": true }, names);
}

function newPane() {
  const [board, marks, preview] = [shape("g"), shape("g"), shape("g", { class: "preview" })];
  const selected = shape("g", { class: "selected" });
  const targets = Object.keys(facts.hexes).map((hex) =>
    outline(hex, { "data-hex": hex, role: "button", tabindex: -1 }),
  );
  const label = "Map. The arrow keys go from hex to hex; type a name to jump, and Enter to choose.";
  const hexes = shape("g", { class: "targets", role: "application", "aria-label": label }, targets);
  const names = largeNames();
  const svg = shape("svg", {}, board, preview, marks, selected, names, hexes);
  const caption = h("p.caption", { "aria-live": "polite" });
  const node = h("div.pane", svg, caption);
  /** @param {string | undefined} hex @param {Point} [at] */
  const choose = (hex, at) => (hex ? presentView()?.tap?.(hex, at) : closeSheet());
  watchGestures(svg, {
    move: (from, to, factor) => shift(onBoard(from, svg), onBoard(to, svg), factor),
    tap(point) {
      noteTapOnMap(point);
      const at = onBoard(point, svg);
      choose(hexAt(at), at);
    },
    stroke(point) {
      const stroke = shown.pen?.(onBoard(point));
      return stroke && { ...stroke, draw: (next) => stroke.draw(onBoard(next)) };
    },
  });
  if (!panes.length) watchKeys(hexes, targets, choose);
  byId("panes").append(node);
  addWindow(svg);
  const drawn = { board: "", marks: "", naming: "" };
  return { node, svg, board, marks, selected, preview, names, caption, targets, drawn };
}
