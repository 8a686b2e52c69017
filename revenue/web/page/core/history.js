// Undo and redo for some fields of a slice, which holds the steps in `past` and `future`.

/** @typedef {{past: object[], future: object[]}} Steps */

/** @template {Steps} T @param {T & {set(changes: object): void}} state @param {(keyof T)[]} fields */
export function undoable(state, fields, depth = 200) {
  const snapshot = () => Object.fromEntries(fields.map((field) => [field, state[field]]));
  /** @param {keyof Steps} from @param {keyof Steps} to */
  const step = (from, to) => {
    if (!state[from].length) return;
    const stacks = { [from]: state[from].slice(0, -1), [to]: [...state[to], snapshot()] };
    state.set({ ...state[from].at(-1), ...stacks });
  };
  return {
    /** One step. @param {object} changes */
    change(changes) {
      const past = [...state.past, snapshot()].slice(-depth);
      state.set({ ...changes, changedAt: Date.now(), past, future: [] });
    },
    undo: () => step("past", "future"),
    redo: () => step("future", "past"),
  };
}
