// Keeps each mode's state in the browser, so that a reload loses nothing.

import { toast } from "./shell.js";

const keyOf = (name) => `18eu.1.${name}`;

/** An object with the fields of `defaults`. Change it through its `set`. */
export function stored(name, defaults) {
  const key = keyOf(name);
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

/** As `stored`, for work that is costly to lose: it follows what other tabs do to it. */
export function shared(name, defaults) {
  const state = stored(name, defaults);
  const follow = () => Object.assign(state, read(keyOf(name)));
  addEventListener("storage", ({ key }) => key === keyOf(name) && follow());
  addEventListener("pageshow", ({ persisted }) => persisted && follow());
  return state;
}

function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}
