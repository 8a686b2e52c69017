// The expert's move and its reason, at any step of a game in Play or in Review.

import { button, h } from "../core/dom.js";
import { query } from "../core/engine.js";
import { move } from "../core/match.js";
import { fold, waiting } from "../core/shell.js";
import { markHexes } from "../map/map.js";

/** @param {Api.Moment} now @param {boolean} playable */
export function expertsMove({ game, status, about }, playable) {
  if (status.finished || !about.hints) return null;
  return fold("The expert's move", false, () => {
    const answer = query("hint", { game });
    if (!answer.value) return waiting(answer, "The expert is thinking…");
    const { action, text, reason, hex } = answer.value;
    if (hex) markHexes([{ hex, kind: "stop", label: "!" }]);
    // A move of one word, such as `pass`, is named as its button is.
    const own = status.choices.find((choice) => choice.text === action);
    return h(
      "div.stack.expert",
      h("p", h("strong", own && !action.includes(" ") ? own.label : text)),
      h("p.note", reason),
      playable &&
        h(
          "div.row",
          button("Make this move", () => move({ action })),
        ),
    );
  });
}
