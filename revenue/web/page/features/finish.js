// One button that scores the last rounds of the game on screen.

import { button, h } from "../dom.js";
import { showScore } from "../score.js";
import { mount } from "../shell.js";

/** @param {Json} now @param {object} request for `api/finish` */
function scoreButton({ status, about }, request) {
  if (status.finished || status.round === "auction" || !about.hints) return null;
  return h(
    "div.row",
    button("Score the last rounds", () => showScore(request)),
  );
}

mount("play", (now) => scoreButton(now, { game: now.game }));
mount("review", (now) => scoreButton(now, { game: now.whole, at: now.at }));
