// Advice in a game, which knows the company's cash and what is left of its turn.

import { button, h } from "../core/dom.js";
import { query } from "../core/engine.js";
import { move } from "../core/match.js";
import { fold, waiting } from "../core/shell.js";
import { slice } from "../core/store.js";
import { showMap } from "../map/map.js";
import { heatView } from "./heat.js";
import { horizon, horizonTabs } from "./horizon.js";
import { optionList, previewOption, trainList } from "./options.js";
import { betweenRounds, restOfTurn } from "./outlook.js";
import { planView } from "./plans.js";

const picked = slice("hinted-option", { game: "", index: 0 });

/** Whether the company whose turn it is may still build. @param {Api.Status} status */
export const isBuilding = ({ step }) => step === "track" || step === "token";

/** The hint for a track or token step in Play. @param {Api.Moment} now @param {() => void} back */
export function hintView(now, back) {
  const { game, status, view } = now;
  const base = query("advise", { game }).value?.base;
  const title = base === undefined ? "Hint" : `Hint: ${base} without building`;
  showMap({ svg: view.svg });
  /** @param {string} label @param {Api.Built} built */
  const follow = (label, { tiles = {}, actions }) => {
    const skip = !Object.keys(tiles).length && status.step === "track" ? ["pass"] : [];
    const build = () => move(...[...skip, ...actions].map((action) => ({ action })));
    return button(label, build, { class: "primary" });
  };
  return [h("div.bar", h("h2", title), button("Back", back)), gameAdvice(now, follow)];
}

/** @param {string} title @param {Api.Moment} now */
export const adviceFold = (title, now) =>
  now.about.hints && !now.status.finished && fold(title, false, () => gameAdvice(now));

/** `follow` gives the control that builds something, where that can be done.
 * @param {Api.Moment} now @param {(label: string, built: Api.Built) => Content} [follow] */
function gameAdvice({ game, status }, follow = () => null) {
  const answer = query("advise", { game });
  const advice = answer.value;
  if (!advice) return waiting(answer, "Working out the advice…");
  if (!advice.company) return betweenRounds(advice);
  if (!isBuilding(status)) return restOfTurn(advice);
  if (horizon.kind === "heat") return [horizonTabs(), heatView({ game })];
  if (horizon.kind === "plan") {
    const idle = !status.position.companies[advice.company].trains.length;
    const trains = idle ? advice.expected_trains : [];
    return [
      horizonTabs(),
      trains.length > 0 && h("p.note", `As if it already had ${trainList(trains)}.`),
      planView({ game, trains }, (turn) => follow("Build turn 1", turn)),
    ];
  }
  const chosen = advice.options[picked.game === game ? picked.index : 0];
  const choose = (/** @type {number} */ index) => picked.set({ game, index });
  return [
    horizonTabs(),
    optionList(advice, chosen, choose, chosen && follow("Build this", chosen)),
    chosen && previewOption(advice, chosen),
    restOfTurn(advice),
  ];
}
