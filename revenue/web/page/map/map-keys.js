// The map by keyboard. It is one stop for Tab; arrows and typed names move within it.

import { facts } from "../core/facts.js";
import { hexName } from "../core/names.js";
import { reveal } from "./viewport.js";

const TYPING_PAUSE = 1000; // milliseconds after which a letter starts a new name
/** The sides to try. Left and right zigzag, so that they keep to a row and undo each other.
 * @type {Record<string, number[]>} */
const SIDES = { ArrowUp: [3], ArrowDown: [0], ArrowLeft: [1, 2], ArrowRight: [5, 4] };

/** @param {string} text */
const bare = (text) => text.normalize("NFD").replace(/\W/g, "").toLowerCase();

/** @param {string} hex @param {string} key @returns {string | undefined} */
function neighbour(hex, key) {
  const { around } = facts.hexes[hex];
  const sides = hex.charCodeAt(0) % 2 ? SIDES[key] : SIDES[key].toReversed();
  return sides.map((side) => around[side]).find((other) => other !== null);
}

/** A whole coordinate or name comes before one that only starts so. @param {string} typed */
function named(typed) {
  const hexes = Object.keys(facts.hexes);
  const words = (/** @type {string} */ hex) =>
    [hexName(hex), facts.hexes[hex].name ?? ""].map(bare);
  return (
    hexes.find((hex) => words(hex).includes(typed)) ??
    hexes.find((hex) => words(hex).some((word) => word.startsWith(typed)))
  );
}

/** @param {SVGElement} group @param {SVGElement[]} targets @param {(hex: string) => unknown} choose */
export function watchKeys(group, targets, choose) {
  let [typed, typedAt] = ["", 0];
  /** @param {EventTarget | null | undefined} stop */
  const setStop = (stop) => {
    for (const target of targets) target.tabIndex = target === stop ? 0 : -1;
  };
  setStop(targets.find(({ dataset }) => facts.hexes[dataset.hex ?? ""].kind === "city"));
  group.addEventListener("keydown", (event) => {
    const hex = /** @type {SVGElement} */ (event.target).dataset.hex;
    if (!hex || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.timeStamp - typedAt > TYPING_PAUSE) typed = "";
    let next;
    if (event.key === "Enter" || (event.key === " " && !typed)) {
      typed = "";
      choose(hex);
    } else if (event.key in SIDES) {
      typed = "";
      next = neighbour(hex, event.key);
    } else if (event.key.length === 1) {
      [typed, typedAt] = [typed + bare(event.key), event.timeStamp];
      next = typed && named(typed);
    } else return;
    event.preventDefault();
    event.stopPropagation();
    if (!next) return;
    const target = targets.find(({ dataset }) => dataset.hex === next);
    setStop(target);
    reveal(facts.hexes[next]);
    target?.focus({ preventScroll: true });
  });
}
