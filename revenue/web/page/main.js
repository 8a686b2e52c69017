// Starts the page.

import "./panels/calculator.js";
import "./panels/checker.js";
import "./panels/advice.js";
import "./panels/review.js";
import "./panels/play.js";
import { board } from "./core/board.js";
import { button, byId, fill, h } from "./core/dom.js";
import { call } from "./core/engine.js";
import { companyFacts, facts } from "./core/facts.js";
import { labels } from "./core/labels.js";
import { PREFIX } from "./core/link.js";
import { newBoard } from "./core/rules.js";
import { takeServed } from "./core/served.js";
import { closeSheet, goTo, modes, notify, page, presentMode, shell } from "./core/shell.js";
import { watchTaps } from "./core/taps.js";
import { host } from "./host.js";
import { startMap } from "./map/map.js";
import { watchFiles } from "./panels/opening.js";
import { takeLink } from "./panels/share.js";
import { startDrawing } from "./screen.js";

/** @param {KeyboardEvent} event */
function onKey(event) {
  const [question] = shell.questions;
  const key = event.key?.toLowerCase();
  if (key === "escape") return question ? question.answer(false) : closeSheet();
  const target = /** @type {Element} */ (event.target);
  if (question || target.matches("input:not([type=range], [type=checkbox]), textarea")) return;
  const mode = presentMode();
  if ((event.ctrlKey || event.metaKey) && (key === "z" || key === "y")) {
    notify(null);
    (key === "y" || event.shiftKey ? mode.redo : mode.undo)?.();
  } else if (!target.matches("input, select, .scroller")) mode.keys?.[event.key]?.();
}

/** @param {string} hash */
function follow(hash) {
  const rest = hash.slice(1);
  goTo(modes.has(rest) ? rest : page.mode);
  // `18eu serve --labels box` gives such a link.
  if (rest.startsWith("labels=")) labels.set({ box: rest === "labels=box" });
  else if (rest.startsWith(PREFIX)) takeLink(rest.slice(PREFIX.length));
  else host.takeLink?.(rest);
}

/** Whether the browser has kept a board that can be drawn. */
function hasBoard() {
  const { phase, tiles, companies } = board.position ?? {};
  if (!(phase in facts.stages && tiles && companies)) return false;
  return (
    Object.entries(tiles).every(([hex, lay]) => hex in facts.hexes && lay in facts.atlas.lays) &&
    Object.keys(companies).every(companyFacts)
  );
}

async function start() {
  const { hash } = location;
  try {
    Object.assign(facts, await call("start"));
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const again = button("Try again", () => location.reload());
    fill(byId("panel"), h("div.failure", { role: "alert" }, h("p", error.message), again));
    document.body.ariaBusy = "false";
    return;
  }
  if (!hasBoard())
    board.set({ position: newBoard("start"), source: { name: "The start of a game" } });
  fill(byId("panel"));
  startMap();
  watchTaps();
  follow(takeServed(hash));
  watchFiles();
  host.start();
  startDrawing();
  document.addEventListener("keydown", onKey);
  document.addEventListener("pointerdown", ({ target }) => {
    if (!byId("toast").contains(/** @type {Node} */ (target))) notify(null);
  });
  addEventListener("hashchange", () => follow(location.hash));
}

start();
