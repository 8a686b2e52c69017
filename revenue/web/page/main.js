// Starts the page. The views are offered in the order of these imports.

import "./panels/best-run.js";
import "./panels/checker.js";
import "./panels/advice.js";
import "./panels/play.js";
import "./panels/review.js";
import { watchBack } from "./core/back.js";
import { button, byId, fill, h } from "./core/dom.js";
import { takeEarlier } from "./core/earlier.js";
import { call } from "./core/engine.js";
import { facts } from "./core/facts.js";
import { labels } from "./core/labels.js";
import { PREFIX } from "./core/link.js";
import { takeServed } from "./core/served.js";
import { closeSheet, notify, page, presentView, shell } from "./core/shell.js";
import { changed } from "./core/store.js";
import { watchTaps } from "./core/taps.js";
import { host } from "./host.js";
import { startMap } from "./map/map.js";
import { watchFiles } from "./panels/opening.js";
import { takeLink } from "./panels/share.js";
import { stepBy, steps } from "./panels/subject-bar.js";
import { startDrawing } from "./screen.js";

/** @param {KeyboardEvent} event */
function onKey(event) {
  const [question] = shell.questions;
  const key = event.key?.toLowerCase();
  if (key === "escape") return question ? question.answer(false) : closeSheet();
  const target = /** @type {Element} */ (event.target);
  const typing = target.matches("input:not([type=range], [type=checkbox]), textarea");
  if (question || typing || !presentView()) return;
  if ((event.ctrlKey || event.metaKey) && (key === "z" || key === "y")) {
    notify(null);
    steps()[key === "y" || event.shiftKey ? "redo" : "undo"]?.();
  } else if (!event.altKey && !target.matches("input, select, .scroller, [data-hex]")) {
    if (key === "arrowleft") stepBy(-1);
    if (key === "arrowright") stepBy(1);
  }
}

/** What follows the # stays in the address until it has arrived, so a reload meanwhile loses nothing. */
async function followLink() {
  const { hash, pathname, search } = location;
  const rest = hash.slice(1);
  // `18eu serve --labels box` gives such a link.
  if (rest.startsWith("labels=")) labels.set({ box: rest === "labels=box" });
  else if (rest.startsWith(PREFIX)) await takeLink(rest.slice(PREFIX.length));
  else await host.takeLink?.(rest);
  if (hash && location.hash === hash) history.replaceState(null, "", pathname + search);
  changed();
}

async function start() {
  try {
    Object.assign(facts, await call("start"));
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const again = button("Try again", () => location.reload());
    fill(byId("panel"), h("div.failure", { role: "alert" }, h("p", error.message), again));
    document.body.ariaBusy = "false";
    return;
  }
  const earlier = takeEarlier();
  if (earlier) page.set(earlier);
  fill(byId("panel"));
  startMap();
  watchTaps();
  await takeServed();
  followLink();
  watchFiles();
  watchBack();
  host.start();
  startDrawing();
  document.addEventListener("keydown", onKey);
  document.addEventListener("pointerdown", ({ target }) => {
    if (!byId("toast").contains(/** @type {Node} */ (target))) notify(null);
  });
  addEventListener("hashchange", followLink);
}

start();
