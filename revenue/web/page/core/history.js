// Undo and redo for some fields of a state, which holds the steps in `past` and `future`.

/** @typedef {{past: object[], future: object[]}} Steps */

/** @template {Steps} T
 * @param {() => T} state @param {(changes: object) => void} set @param {(keyof T)[]} fields @param {number} depth */
export function undoable(state, set, fields, depth) {
  const snapshot = () => Object.fromEntries(fields.map((field) => [field, state()[field]]));
  /** @param {keyof Steps} from @param {keyof Steps} to */
  const step = (from, to) => {
    if (!state()[from].length) return;
    const stacks = { [from]: state()[from].slice(0, -1), [to]: [...state()[to], snapshot()] };
    set({ ...state()[from].at(-1), ...stacks });
  };
  return {
    /** One step. @param {object} changes */
    change(changes) {
      const past = [...state().past, snapshot()].slice(-depth);
      set({ ...changes, past, future: [] });
    },
    undo: () => step("past", "future"),
    redo: () => step("future", "past"),
  };
}
