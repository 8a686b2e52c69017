// The browser's Back closes the sheet, or returns to the last view or subject.

import { itemOf } from "./recent.js";
import { closeSheet, goTo, shell, viewName } from "./shell.js";
import { openItem, select } from "./subject.js";

const place = () => ({ view: viewName(), key: openItem()?.key ?? "" });

/** @param {{view: string, key: string} | null} state */
const isHere = (state) => state?.view === place().view && state.key === place().key;

/** After each drawing. A place gets one spare entry in the history, which serves all its sheets. */
export function notePlace() {
  if (location.hash) return; // a link is being opened, and a reload must find it
  const { state } = history;
  if (!state || (state.spare && !isHere(state))) history.replaceState(place(), "");
  else if (!isHere(state)) history.pushState(place(), "");
  if (shell.sheet && !history.state.spare) history.pushState({ ...place(), spare: true }, "");
}

export function watchBack() {
  addEventListener("popstate", ({ state }) => {
    if (!state || location.hash) return;
    if (isHere(state)) return shell.sheet ? closeSheet() : history.back();
    if (itemOf(state.key)) select(state.key);
    goTo(state.view);
  });
}
