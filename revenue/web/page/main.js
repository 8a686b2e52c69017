// Starts the page, and switches between its modes.

import { advice } from "./advice.js";
import { call, ticket } from "./api.js";
import { board, change } from "./board.js";
import { calculator } from "./calculator.js";
import { checker } from "./checker.js";
import { byId, fill, h } from "./dom.js";
import { facts, loadFacts } from "./facts.js";
import { watchFiles } from "./files.js";
import { showAll, startMap } from "./map.js";
import { play } from "./play.js";
import { review, reviewGame } from "./review.js";
import { closeSheet, inTurn, scrollToTop, showPanel, toast } from "./shell.js";
import { stored } from "./store.js";

// A mode has a `title` and `enter()`, and may have `tap(hex)`, `undo()` and `keys`.
const MODES = { calculator, checker, advice, review, play };
const state = stored("page", { mode: "calculator", served: null });
let mode;

function enter(name) {
  ticket();
  if (mode === review || mode === play) showAll(); // they move the view themselves
  mode = MODES[name];
  state.set({ mode: name });
  history.replaceState(null, "", `#${name}`);
  const link = ([key, { title }]) =>
    h("a", { href: `#${key}`, "aria-current": key === name }, title);
  fill(byId("modes"), Object.entries(MODES).map(link));
  closeSheet();
  showPanel();
  scrollToTop();
  return mode.enter();
}

const linkedMode = () => Object.keys(MODES).find((name) => location.hash === `#${name}`);

/** Put an opened file where it belongs, and name the mode that shows it. */
function take({ name, position, game, writable }) {
  if (game && !writable) {
    reviewGame(name, game);
    return "review";
  }
  change({ position, pins: [] });
  return game ? "play" : "calculator";
}

/** The server's file is taken once, so that a reload keeps what the player has done since. */
function takeServed() {
  const { file } = facts;
  const served =
    file && JSON.stringify(file.writable ? file.name : [file.game?.length, file.position]);
  if (served === state.served) return undefined;
  state.set({ served });
  return file && take(file);
}

async function open(file) {
  toast("");
  const content = await call("open", file).catch((error) => {
    throw new Error(`${file.name}: ${error.message}`);
  });
  return enter(take({ name: file.name, ...content }));
}

function onKey(event) {
  if (event.target.matches("input, select") || byId("question").open) return;
  if (event.key === "Escape") closeSheet();
  else if (event.key === "z" && (event.ctrlKey || event.metaKey)) mode.undo?.();
  else mode.keys?.[event.key]?.();
}

inTurn(async () => {
  await loadFacts();
  if (!board.position) change({ position: facts.positions.start });
  startMap((hex) => inTurn(() => (hex ? mode.tap?.(hex) : closeSheet())));
  document.addEventListener("pointerdown", () => toast(""));
  watchFiles((file) => inTurn(() => open(file)));
  document.addEventListener("keydown", onKey);
  addEventListener("hashchange", () => {
    const name = linkedMode();
    if (name) inTurn(() => enter(name));
  });
  await enter(takeServed() ?? linkedMode() ?? state.mode);
});
