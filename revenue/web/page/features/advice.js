// Advice beside the moves of Play, and at any moment of a game in Review.

import { gameAdvice, isBuilding } from "../hint.js";
import { fold, mount } from "../shell.js";

/** @param {Json} now */
const isOffered = ({ status, about }) => !status.finished && about.hints;

// While a company builds, Play has its own button for this.
mount("turn", (now) => {
  const offered = isOffered(now) && !isBuilding(now.status);
  return offered && fold("Figures for this move", false, () => gameAdvice(now));
});

mount(
  "review",
  (now) => isOffered(now) && fold("Advice at this moment", false, () => gameAdvice(now)),
);
