// A line for each player over the rounds of a game. A tap on a round steps to it.

import { h, shape } from "../core/dom.js";
import { capitalised } from "../core/names.js";
import { goToMove, subject } from "../core/subject.js";

/** Each colour has a shape too, for those who cannot tell the colours apart. */
const SIGNS = ["●", "■", "▲", "◆", "▼", "✚"];
const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [360, 170, 42, 10, 148];
const MOST_LABELS = 6;

/** `at` is the move that the point stands before, or null at the latest. `values` are by seat.
 * @typedef {{round: string, at: number | null, values: number[]}} GraphPoint */

/** @param {string} name @param {number} seat */
export const seatName = (name, seat) =>
  h(
    "span",
    h(`span.seat${seat}`, { "aria-hidden": true }, `${SIGNS[seat]} `),
    h("span.name", name),
  );

/**
 * @param {string[]} players @param {GraphPoint[]} points
 * @param {{title: string, top: number, tell: (value: number) => string, estimate?: boolean}} kind
 */
export function graph(players, points, { title, top, tell, estimate = false }) {
  const step = (WIDTH - LEFT) / points.length;
  const x = (/** @type {number} */ index) => LEFT + (index + 0.5) * step;
  const y = (/** @type {number} */ value) => BOTTOM - ((BOTTOM - TOP) * value) / top;
  const levels = [0, top / 2, top].map((value) => [
    shape("line", { x1: LEFT, x2: WIDTH, y1: y(value), y2: y(value) }),
    shape("text", { class: "level", x: LEFT - 4, y: y(value) }, tell(value)),
  ]);
  const every = Math.ceil(points.length / MOST_LABELS);
  const labels = points.map(
    ({ round }, index) =>
      index % every === 0 &&
      shape("text", { x: x(index), y: HEIGHT - 9 }, round.replace("final ", "")),
  );
  const lines = players.map((_, seat) => {
    const places = points.map(({ values }, index) => ({ x: x(index), y: y(values[seat]) }));
    return shape(
      "g",
      { class: `series seat${seat}` },
      shape("polyline", { points: places.map((place) => `${place.x},${place.y}`).join(" ") }),
      places.map((place) => shape("text", place, SIGNS[seat])),
    );
  });
  const here = points.findLastIndex(({ at }) => (at ?? Infinity) <= (subject().at ?? Infinity));
  const columns = points.map((point, index) => {
    const figures = players.map((name, seat) => `${name} ${tell(point.values[seat])}`);
    const box = { x: x(index) - step / 2, width: step, height: HEIGHT };
    return column(point, figures.join(", "), box, index === here);
  });
  const drawn = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "group", "aria-label": title };
  return h(
    "figure.graph",
    { "data-estimate": estimate },
    shape("svg", drawn, columns, shape("g", { "aria-hidden": true }, levels, labels, lines)),
    h("figcaption.row", players.map(seatName)),
  );
}

/** @param {GraphPoint} point @param {string} figures @param {object} box @param {boolean} here */
function column({ round, at }, figures, box, here) {
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    goToMove(at);
  };
  const control = { role: "button", tabindex: 0, onclick: () => goToMove(at), onkeydown };
  const title = shape("title", {}, `${capitalised(round)}: ${figures}`);
  return shape("rect", { ...box, ...control, "aria-current": here, "data-repeats": true }, title);
}
