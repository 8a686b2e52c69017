// The position that the Calculator, the Checker and Advice share, with its pins and its past.

import { shared } from "./store.js";

const UNDO_DEPTH = 200;

export const board = shared("board", { position: null, pins: [], past: [], future: [] });

const snapshot = () => ({ position: board.position, pins: board.pins });

/** Set `position`, `pins` or both, as one step that can be undone. */
export function change(changes) {
  const past = board.position ? [...board.past, snapshot()].slice(-UNDO_DEPTH) : [];
  board.set({ ...changes, past, future: [] });
}

/** Let `alter` change a copy of the position. */
export function edit(alter) {
  const position = structuredClone(board.position);
  alter(position);
  change({ position, pins: position.company === board.position.company ? board.pins : [] });
}

export function undo() {
  step("past", "future");
}

export function redo() {
  step("future", "past");
}

function step(from, to) {
  if (!board[from].length) return;
  const stacks = { [from]: board[from].slice(0, -1), [to]: [...board[to], snapshot()] };
  board.set({ ...board[from].at(-1), ...stacks });
}

/** A company's entry in a position, which is added if it has none. */
export function entryOf(position, name) {
  return (position.companies[name] ??= { trains: [], tokens: [] });
}
