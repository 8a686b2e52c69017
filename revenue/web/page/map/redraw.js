// Brings the engine's map on screen up to date. The engine gives each child of the map a line of
// its own, and an edit changes few of them, so only those are parsed, laid out and painted anew.

import { parseSvg } from "../core/dom.js";

/** @typedef {{root: Element, byLine: Map<string, Element>}} Drawing */

/** @param {string} svg @param {Drawing | undefined} earlier @param {(added: Element) => void} prepare
 * @returns {Drawing} */
export function redraw(svg, earlier, prepare) {
  const [opening, ...rest] = svg.split("\n");
  const lines = new Set(rest.slice(0, -1));
  const { byLine = new Map() } = earlier ?? {};
  for (const [line, node] of byLine) {
    if (lines.has(line)) continue;
    node.remove();
    byLine.delete(line);
  }
  const added = [...lines].filter((line) => !byLine.has(line));
  const parsed = parseSvg(`${opening}${added.join("")}</svg>`);
  prepare(parsed);
  for (const [index, node] of [...parsed.children].entries()) byLine.set(added[index], node);
  const root = earlier?.root ?? parsed;
  let next = root.firstChild;
  for (const line of lines) {
    const node = byLine.get(line);
    if (node === next) next = node.nextSibling;
    else root.insertBefore(node, next);
  }
  return { root, byLine };
}
