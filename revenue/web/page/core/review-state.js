// Which game is under review in this tab, and at which step.

import { notify, scrollToTop } from "./shell.js";
import { slice } from "./store.js";

export const reviewed = slice(
  "review",
  {
    name: "",
    /** @type {string | null} */
    game: null,
    /** Null is the last, however the game grows. @type {number | null} */
    step: null,
    inPlay: false, // whether it is the game in Play, as that goes on
  },
  {
    keep: "tab",
    // Release 8f317d4 kept a copy of the game in Play.
    migrate: (/** @type {{name: string}} */ stored) =>
      stored.name === "The game in Play" ? { ...stored, name: "A copy of a game in Play" } : stored,
  },
);

/** @param {string} name @param {string | null} game null is the game in Play */
export function reviewGame(name, game) {
  const before = { ...reviewed };
  reviewed.set({ name, game, step: null, inPlay: game === null });
  scrollToTop();
  if (before.game && before.game !== game && before.name !== name) {
    const back = { label: "Bring it back", run: () => reviewed.set(before) };
    notify(`This replaces the review of ${before.name}.`, back);
  }
}
