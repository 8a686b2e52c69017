// The rules that the player has chosen, which every new board and game gets.

import { select } from "./dom.js";
import { facts } from "./facts.js";
import { slice } from "./store.js";

const chosen = slice("rules", { name: "" }, { keep: "browser" });

/** @returns {string} */
export const chosenRules = () => (chosen.name in facts.rules ? chosen.name : facts.default_rules);

/** @param {string} name */
export const chooseRules = (name) => chosen.set({ name });

/** A ready-made board, under the chosen rules. @param {string} name @returns {Position} */
export const newBoard = (name) => ({ ...facts.positions[name], rules: chosenRules() });

/** @param {string | undefined} shown @param {(rules: string) => unknown} [change] */
export function rulesSelect(shown, change) {
  return select("Rules", Object.entries(facts.rules), shown, (name) => {
    chooseRules(name);
    change?.(name);
  });
}
