// Starts the page.

import "./calculator.js";
import "./checker.js";
import "./advice.js";
import "./review.js";
import "./play.js";
import "./safekeeping.js";
import { board, replaceBoard } from "./board.js";
import { button, byId, fill, h } from "./dom.js";
import { call } from "./engine.js";
import { facts } from "./facts.js";
import { startMap } from "./map.js";
import { watchFiles } from "./open.js";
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

/** @param {string} name */
async function loadFeature(name) {
  if (name.endsWith(".js")) return import(`./features/${name}`);
  document.head.append(
    h("link", { rel: "stylesheet", href: new URL(`features/${name}`, import.meta.url).href }),
  );
}

async function start() {
  const { hash } = location;
  try {
    Object.assign(facts, await call("start"));
    // One after another, so that their panels always stand in the same order.
    for (const name of facts.features) await loadFeature(name);
  } catch (/** @type {Json} */ error) {
    const again = button("Try again", () => location.reload());
    fill(byId("panel"), h("div.failure", { role: "alert" }, h("p", error.message), again));
    document.body.ariaBusy = "false";
    return;
  }
  if (!board.position?.tiles) replaceBoard(facts.positions.start, { name: "The start of a game" });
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
