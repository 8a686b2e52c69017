// Keeps each mode's state in the browser, so that a reload loses nothing.

import { toast } from "./shell.js";

/** An object with the fields of `defaults`. Change it through its `set`. */
export function stored(name, defaults) {
  const key = `18eu.1.${name}`;
  const state = { ...defaults, ...read(key) };
  state.set = (changes) => {
    Object.assign(state, changes);
    try {
      localStorage.setItem(key, JSON.stringify(state));
    } catch {
      toast("This browser will not keep your work. Save it to a file before you reload.");
    }
  };
  return state;
}

function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}
