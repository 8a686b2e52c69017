// The hint for a track or token step in Play.

import { optionList, previewOption } from "./advice.js";
import { button, h } from "./dom.js";
import { query } from "./engine.js";
import { showMap } from "./map.js";
import { move } from "./match.js";
import { waiting } from "./shell.js";
import { slice } from "./store.js";

const picked = slice("hinted-option", { game: "", index: 0 });

/** @param {Json} now @param {() => void} back */
export function hintView({ game, status, view }, back) {
  const answer = query("advise", { game });
  const advice = answer.value;
  const title = advice ? `Hint: ${advice.base} without building` : "Hint";
  const head = h("div.bar", h("h2", title), button("Back", back));
  showMap({ svg: view.svg });
  if (!advice) return [head, waiting(answer, "Trying every tile and token…")];
  const chosen = advice.options[picked.game === game ? picked.index : 0];
  const follow = () => {
    const skip = !chosen.tiles && status.step === "track" ? ["pass"] : [];
    move(...[...skip, ...chosen.actions].map((action) => ({ action })));
  };
  const choose = (/** @type {number} */ index) => picked.set({ game, index });
  return [
    head,
    optionList(advice.options, chosen, choose, button("Build this", follow, { class: "primary" })),
    chosen && previewOption(advice, chosen),
  ];
}
