// The expert's move and its reason, at any step of a game.

import { button, h } from "../core/dom.js";
import { query } from "../core/engine.js";
import { move } from "../core/match.js";
import { fold, waiting } from "../core/shell.js";
import { gameRequest, isLive } from "../core/subject.js";
import { markHexes } from "../map/map.js";

/** @param {Api.Moment} now */
export function expertsMove({ status, about }) {
  if (status.finished || !about.hints) return null;
  return fold("The expert's move", false, () => {
    const answer = query("hint", gameRequest());
    if (!answer.value) return waiting(answer, "The expert is thinking…");
    const { action, text, reason, hex } = answer.value;
    if (hex) markHexes([{ hex, kind: "stop", label: "!" }]);
    // A move of one word, such as `pass`, is named as its button is.
    const own = status.choices.find((choice) => choice.text === action);
    return h(
      "div.stack.expert",
      h("p", h("strong", own && !action.includes(" ") ? own.label : text)),
      h("p.note", reason),
      h(
        "div.row",
        button(isLive() ? "Make this move" : "Try this move", () => move(action)),
      ),
    );
  });
}
