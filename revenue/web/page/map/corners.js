// Finds room on the map for the numbers of marked hexes.

export const NUMBER_RADIUS = 13;

const CORNERS = [
  [-30, -52],
  [30, -52],
  [-60, 0],
  [60, 0],
  [-30, 52],
  [30, 52],
];

/** Gives each hex's middle the first of its corners that hides no label and no earlier number.
 * @param {Element} board @param {(onScreen: Point) => Point} onBoard
 * @returns {(middle: Point) => Point} */
export function cornerFinder(board, onBoard) {
  const taken = [...board.querySelectorAll("text")].map((text) => {
    const { left, top, right, bottom } = text.getBoundingClientRect();
    return [onBoard({ x: left, y: top }), onBoard({ x: right, y: bottom })];
  });
  return (middle) => {
    const corners = CORNERS.map(([across, down]) => ({ x: middle.x + across, y: middle.y + down }));
    const corner = corners.find((at) => !taken.some((box) => touches(at, box))) ?? corners[0];
    taken.push([corner, corner]);
    return corner;
  };
}

/** @param {Point} point @param {Point[]} box */
function touches(point, [from, to]) {
  const away = (/** @type {"x" | "y"} */ axis) =>
    Math.max(from[axis] - point[axis], 0, point[axis] - to[axis]);
  return Math.hypot(away("x"), away("y")) < NUMBER_RADIUS;
}
