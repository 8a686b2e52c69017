// Finds room for the large names that a small map shows.

/** A box by its middle. A name must keep off it, unless it has a `cost`.
 * @typedef {Point & {width: number, height: number, cost?: number}} Area */

const STEP = 10;
const FARTHEST = 50; // from a city's middle to the edge of its name, which else would seem another's

/** Points along path data of moves and relative curves, which is how the engine draws track.
 * @param {string} data @returns {Point[]} */
export function pointsAlong(data) {
  let pen = { x: 0, y: 0 };
  return [...data.matchAll(/([Mc])([^Mc]+)/g)].flatMap(([, command, numbers]) => {
    const [x1, y1, x2, y2, x3, y3] = numbers.split(" ").map(Number);
    if (command === "M") {
      pen = { x: x1, y: y1 };
      return [pen];
    }
    const count = Math.ceil(Math.hypot(x3, y3) / STEP) + 1;
    const points = Array.from({ length: count }, (_, index) => {
      const t = (index + 1) / count;
      const [a, b, c] = [3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t ** 3];
      return { x: pen.x + a * x1 + b * x2 + c * x3, y: pen.y + a * y1 + b * y2 + c * y3 };
    });
    pen = points[count - 1];
    return points;
  });
}

/** @param {Area} a @param {Area} b */
const overlap = (a, b) =>
  Math.abs(a.x - b.x) * 2 < a.width + b.width && Math.abs(a.y - b.y) * 2 < a.height + b.height;

/** @param {Area} a @param {Area} frame */
const inside = (a, frame) =>
  Math.abs(a.x - frame.x) * 2 <= frame.width - a.width &&
  Math.abs(a.y - frame.y) * 2 <= frame.height - a.height;

/** By a name's size. @type {Map<string, {dx: number, dy: number, cost: number}[]>} */
const knownShifts = new Map();

/** Where a name may go from its city's middle, the best first. @param {Area} name */
function shiftsOf({ width, height }) {
  const known = knownShifts.get(`${width} ${height}`);
  if (known) return known;
  const [across, down] = [width / 2 + FARTHEST, height / 2 + FARTHEST];
  const shifts = [];
  for (let dy = -down; dy <= down; dy += STEP / 2) {
    for (let dx = -across; dx <= across; dx += STEP) {
      const gap = Math.hypot(
        Math.max(Math.abs(dx) - width / 2, 0),
        Math.max(Math.abs(dy) - height / 2, 0),
      );
      // Readers look for a name right above its city.
      if (gap <= FARTHEST) shifts.push({ dx, dy, cost: gap + Math.abs(dx) / 8 + (dy > 0 ? 5 : 0) });
    }
  }
  shifts.sort((a, b) => a.cost - b.cost);
  knownShifts.set(`${width} ${height}`, shifts);
  return shifts;
}

/** @param {Area} name @param {Area[]} taken @param {Area} frame @returns {Area | undefined} */
function bestPlace(name, taken, frame) {
  const { x, y, width, height } = name;
  const around = { x, y, width: 2 * (width + FARTHEST), height: 2 * (height + FARTHEST) };
  const near = taken.filter((area) => overlap(area, around));
  const [firm, soft] = [near.filter(({ cost }) => !cost), near.filter(({ cost }) => cost)];
  let [least, best] = [Number.POSITIVE_INFINITY, /** @type {Area | undefined} */ (undefined)];
  /** What was in the way of the last place is often in the way of the next. @type {Area | undefined} */
  let blocking;
  for (const shift of shiftsOf(name)) {
    if (shift.cost >= least) break;
    const place = { x: x + shift.dx, y: y + shift.dy, width, height };
    if (!inside(place, frame) || (blocking && overlap(blocking, place))) continue;
    blocking = firm.find((area) => overlap(area, place));
    if (blocking) continue;
    let { cost } = shift;
    for (const area of soft) if (overlap(area, place)) cost += area.cost ?? 0;
    if (cost < least) [least, best] = [cost, place];
  }
  return best;
}

/** Each name is given at its city, and goes to the best free place nearby, or nowhere.
 * @param {Area[]} names @param {Area[]} pieces @param {Area} frame */
export function placeNames(names, pieces, frame) {
  const taken = [...pieces];
  return names.map((name) => {
    const place = bestPlace(name, taken, frame);
    if (place) taken.push(place);
    return place;
  });
}
