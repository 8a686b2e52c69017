// The map. A view says what it shows, and the last word counts; `drawScene` then puts it on screen.

import { byId, fill, h, nodesOf, shape } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { watchGestures } from "../core/gestures.js";
import { naming, placeLabel, placeName, relabel } from "../core/names.js";
import { patch } from "../core/patch.js";
import { closeSheet, presentView } from "../core/shell.js";
import { noteTapOnMap } from "../core/taps.js";
import { changesBetween } from "./changes.js";
import { cornerFinder, NUMBER_RADIUS } from "./corners.js";
import { arrangeNames, largeNames } from "./large-names.js";
import { watchKeys } from "./map-keys.js";
import { hexAt } from "./places.js";
import { redraw } from "./redraw.js";
import { sketch } from "./sketch.js";
import { addWindow, frame, inView, shift, showAll, zoom } from "./viewport.js";

const OUTLINE = "m57 0l-28.5 49.4h-57l-28.5-49.4 28.5-49.4h57z";
const RING = 19; // around a token

/**
 * A picture is the engine's `svg`, or a `position` that the page sketches itself.
 * @typedef {{hex: string, kind: string, label?: string | number}} Mark
 * @typedef {{svg?: string, position?: Position, caption?: Content, marks?: Mark[]}} Picture
 * @typedef {(start: Point) => import("../core/gestures.js").Stroke | undefined} Pen
 * @typedef {{kind: "tried" | "new", hexes: string[], tokens: Point[]}} Changes
 * @typedef {{pictures: Picture[], changes: Changes[], selected?: string, framed?: string[],
 *   unlessInView?: boolean, pen?: Pen, tools?: Content}} Scene
 */

/** @type {Scene} */
let scene;
/** @type {Scene & {mode?: string}} */
let shown = { pictures: [], changes: [] };
/** @type {ReturnType<typeof newPane>[]} */
const panes = [];

export function beginScene() {
  scene = { pictures: [{}], changes: [] };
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

/** Ring the tiles and tokens that `after` has and `before` had not, whatever else the map shows.
 * @param {Changes["kind"]} kind @param {Position} before @param {Position} after */
export function markChanges(kind, before, after) {
  scene.changes.push({ kind, ...changesBetween(before, after) });
}

/** @param {string} hex */
export function selectHex(hex) {
  scene.selected = hex;
}

/** Bring hexes into view, once: the player may then move the map. @param {string[]} hexes */
export function showHexes(hexes) {
  if (hexes.length) Object.assign(scene, { framed: hexes, unlessInView: false });
}

/** As `showHexes`, but a map that is large enough to tap moves only if it must.
 * @param {string[]} hexes */
export function showHexesIfSmall(hexes) {
  showHexes(hexes);
  scene.unlessInView = byId("map").clientWidth >= 600;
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
  for (const [index, each] of scene.pictures.entries()) drawPane(panes[index], each);
  if (!scene.framed) followPlates();
  const { framed, unlessInView } = scene;
  const isNew = framed && String(framed) !== String(shown.framed);
  if (isNew && !(unlessInView && framed.every(inView))) frame(framed);
  fill(panes[0].selected, scene.selected && outline(scene.selected));
  patch(byId("tools"), nodesOf(scene.tools));
  byId("map").classList.toggle("drawing", Boolean(scene.pen));
  shown = { ...scene, mode, framed: scene.framed ?? shown.framed };
}

/** The figures of a heat map and the turns of a plan are no use out of sight. */
function followPlates() {
  const plates = [...panes[0].board.querySelectorAll("[data-over]")];
  showHexes(plates.map((plate) => plate.getAttribute("data-over") ?? ""));
  scene.unlessInView = true;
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
    if (svg) pane.drawn.map = redraw(svg, pane.drawn.map, prepare);
    const root = svg ? pane.drawn.map?.root : prepare(relabel(sketch(position)));
    if (root !== pane.board.firstChild) fill(pane.board, root);
    fill(pane.preview);
  }
  const marked = JSON.stringify([marks, scene.changes]);
  if (board !== pane.drawn.board || marked !== pane.drawn.marks) {
    drawMarks(pane, marks);
    pane.drawn.names = false;
  }
  patch(pane.caption, nodesOf(caption));
  Object.assign(pane.drawn, { board, marks: marked, naming: naming() });
  drawNames(pane);
}

/** A map, or the new parts of one, before it goes into a pane. @param {Element} map */
function prepare(map) {
  for (const [key, value] of Object.entries(facts.atlas.box)) map.setAttribute(key, `${value}`);
  const names = new Set(Object.keys(facts.hexes).filter(isNamed).map(placeName));
  for (const text of map.querySelectorAll("text")) {
    if (names.has(text.textContent ?? "")) text.classList.add("place");
  }
  map.setAttribute("aria-hidden", "true");
  return map;
}

/** @param {{svg: SVGElement, drawn: {names: boolean}}} pane */
function drawNames({ svg, drawn }) {
  if (drawn.names || !svg.classList.contains("far") || !svg.clientWidth) return;
  arrangeNames(svg, (point) => onBoard(point, svg));
  drawn.names = true;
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
  fill(pane.marks, scene.changes.map(rings), outlines, numbers);
}

/** @param {Changes} changes */
function rings({ kind, hexes, tokens }) {
  const around = tokens.map(({ x, y }) => shape("circle", { cx: x, cy: y, r: RING }));
  const outlines = hexes.map((hex) => outline(hex));
  return shape("g", { class: `changed ${kind}` }, outlines, around);
}

/** @param {string} hex @param {object} [attributes] */
export function outline(hex, attributes = {}) {
  const { x, y } = facts.hexes[hex];
  return shape("path", { d: `M${x} ${y}${OUTLINE}`, ...attributes });
}

/** A point of the screen as a point of the board. @param {Point} point @param {SVGElement} svg @returns {Point} */
export function onBoard({ x, y }, svg = panes[0].svg) {
  const toScreen = /** @type {SVGSVGElement} */ (svg).getScreenCTM();
  const found = new DOMPoint(x, y).matrixTransform(toScreen?.inverse());
  return { x: found.x, y: found.y };
}

function newPane() {
  const [board, marks] = [shape("g", { class: "board" }), shape("g")];
  const preview = shape("g", { class: "preview" });
  const selected = shape("g", { class: "selected" });
  const targets = Object.keys(facts.hexes).map((hex) =>
    outline(hex, { "data-hex": hex, role: "button", tabindex: -1 }),
  );
  const label = "Map. The arrow keys go from hex to hex; type a name to jump, and Enter to choose.";
  const hexes = shape("g", { class: "targets", role: "application", "aria-label": label }, targets);
  const svg = shape("svg", {}, board, preview, marks, selected, largeNames(), hexes);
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
  const map = /** @type {import("./redraw.js").Drawing | undefined} */ (undefined);
  const drawn = { map, board: "", marks: "", naming: "", names: false };
  addWindow(svg, () => drawNames({ svg, drawn }));
  return { node, svg, board, marks, selected, preview, caption, targets, drawn };
}
