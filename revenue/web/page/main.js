// Starts the page.

import "./calculator.js";
import "./checker.js";
import "./advice.js";
import "./review.js";
import "./play.js";
import "./safekeeping.js";
import { board } from "./board.js";
import { button, byId, fill, h } from "./dom.js";
import { call } from "./engine.js";
import { companyFacts, facts } from "./facts.js";
import { startMap } from "./map.js";
import { watchFiles } from "./open.js";
import { newBoard } from "./rules.js";
import { startDrawing } from "./screen.js";
import { takeServed } from "./served.js";
import {
  closeSheet,
  goTo,
  linkHandlers,
  modes,
  notify,
  page,
  presentMode,
  shell,
} from "./shell.js";
import { watchTaps } from "./taps.js";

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
  for (const [prefix, handler] of linkHandlers) {
    if (rest.startsWith(prefix)) handler(rest.slice(prefix.length));
  }
}

/** All are fetched at once but run in turn, so that their panels always stand in the same order. */
async function loadFeatures() {
  /** @type {string[]} */
  const urls = facts.features.map(
    (/** @type {string} */ name) => new URL(`features/${name}`, import.meta.url).href,
  );
  const isScript = (/** @type {string} */ url) => url.endsWith(".js");
  for (const href of urls) {
    document.head.append(h("link", { rel: isScript(href) ? "modulepreload" : "stylesheet", href }));
  }
  for (const url of urls.filter(isScript)) await import(url);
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
    await loadFeatures();
  } catch (/** @type {Json} */ error) {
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
  startDrawing();
  document.addEventListener("keydown", onKey);
  document.addEventListener("pointerdown", ({ target }) => {
    if (!byId("toast").contains(/** @type {Node} */ (target))) notify(null);
  });
  addEventListener("hashchange", () => follow(location.hash));
}

start();
