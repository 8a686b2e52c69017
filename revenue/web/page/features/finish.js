// One button that scores the last rounds of the game on screen.

import { button, h } from "../dom.js";
import { showScore } from "../score.js";
import { mount } from "../shell.js";

/** @param {Json} status @param {object} request for `api/finish` */
function scoreButton(status, request) {
  if (status.finished || status.round === "auction") return null;
  return h(
    "div.row",
    button("Score the last rounds", () => showScore(request)),
  );
}

mount("play", ({ status, game }) => scoreButton(status, { game }));
mount("review", ({ status, whole, at }) => scoreButton(status, { game: whole, at }));
