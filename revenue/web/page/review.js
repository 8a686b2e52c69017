// Review: step through a game, and see each run beside the best one.

import { call } from "./api.js";
import { board, change } from "./board.js";
import { button, cells, h, table } from "./dom.js";
import { companyName, companyTag, facts } from "./facts.js";
import { openButton } from "./files.js";
import { showHexes, showMap } from "./map.js";
import { match, resume } from "./match.js";
import { continueGame } from "./play.js";
import { violationList } from "./run-builder.js";
import { headline, hexesOf, runItems, warningList } from "./run-view.js";
import { fold, inTurn, showPanel } from "./shell.js";
import { stored } from "./store.js";
import { gameTable, logLines } from "./table.js";

const state = stored("review", { name: "", game: null, step: null });
let audit; // of `state.game`

export const review = {
  title: "Review",
  enter: refresh,
  keys: { ArrowLeft: () => go((step) => step - 1), ArrowRight: () => go((step) => step + 1) },
};

export function reviewGame(name, game) {
  state.set({ name, game, step: null });
  audit = null;
}

/** `choose` gets the present step and gives the next. */
function go(choose) {
  return inTurn(() => {
    const step = audit && choose(state.step);
    if (!audit?.steps[step]) return;
    state.set({ step });
    return refresh();
  });
}

async function refresh() {
  if (!state.game) return invite();
  const { game } = state;
  audit ??= await call("review", { game });
  state.set({ step: state.step ?? audit.steps.length - 1 });
  const run = audit.runs.find(({ action }) => action === audit.steps[state.step]?.action);
  const [after, check] = await Promise.all([
    call("game", { game, at: audit.steps[state.step + 1]?.action }),
    run && call("check", { position: run.position, run: run.run }),
  ]);
  showMaps(after, check);
  showPanel(
    h("div.bar", h("h2.name", state.name), openButton()),
    h("p.note", audit.summary),
    audit.steps.length > 0 && stepper(),
    run && comparison(run, check),
    exits(after, run),
    audit.missed > 0 && fold("Runs below the best", true, missedRuns(run)),
    audit.runs.length > 0 && fold("Totals", false, totals()),
    audit.warnings.length > 0 && fold("Warnings", false, warningList(audit.warnings)),
    gameTable(after),
    gameInPlay(),
  );
}

async function invite() {
  showMap((await call("solve", { position: { phase: board.position.phase } })).view);
  showPanel(
    h("h2", "Review a game"),
    h(
      "p.note",
      "Drop a saved game or an 18xx.games export on this page. On that site, the export is under Tools, as the game data.",
    ),
    openButton("Open a game…", { class: "primary" }),
    gameInPlay(),
  );
}

function gameInPlay() {
  const take = async () => {
    await resume();
    reviewGame(match.inFile ? facts.file.name : "The game in Play", match.now.game);
    return refresh();
  };
  const exists = match.inFile || match.hasOwnGame;
  return exists && button("Review the game in Play", () => inTurn(take));
}

function showMaps(after, check) {
  if (!check) return showMap(after.view);
  const { report, view, best_view: best } = check;
  const played = { ...view, caption: ["Played ", h("b", report.earns ?? "illegal")] };
  if (report.gap === 0) showMap(played);
  else showMap(played, { ...best, caption: ["Best ", h("b", report.best)] });
  showHexes([...hexesOf(view.items), ...hexesOf(best.items)]);
}

const stepOf = (run) => audit.steps.findIndex(({ action }) => action === run.action);

function stepper() {
  const { steps, runs } = audit;
  const { action, round, log } = steps[state.step];
  const kinds = {
    move: steps.map((_, index) => index),
    run: runs.map(stepOf),
    "missed run": runs.filter((run) => run.lost).map(stepOf),
  };
  const jumps = Object.entries(kinds).map(([kind, stops]) => {
    const jump = (sign, word, target) =>
      button(sign, () => go(target), {
        "aria-label": `${word} ${kind}`,
        disabled: target(state.step) === undefined,
      });
    const back = jump("‹", "Previous", (step) => stops.findLast((stop) => stop < step));
    const on = jump("›", "Next", (step) => stops.find((stop) => stop > step));
    return h("div", h("small", kind), h("div.segments", back, on));
  });
  const onchange = ({ target }) => go(() => Number(target.value));
  const range = { type: "range", max: steps.length - 1, value: state.step, "aria-label": "Move" };
  return h(
    "section",
    h("div.jumps", jumps),
    h("input", { ...range, onchange }),
    h("h3", `${round}, action ${action}`),
    logLines(log),
  );
}

function comparison(run, { report, view, best_view: best }) {
  const found = run.optimal ? "" : " found";
  const remark = run.lost
    ? [`${run.lost} below the best${found} of ${run.best}`, "doubt"]
    : [`The best run${found}`, "good"];
  return h(
    "section",
    headline(`${companyName(run.company)}, run by ${run.player}`, run.ran, ...remark),
    violationList(report),
    view.items && runItems(view),
    report.gap !== 0 && [h("h3", `Best: ${report.best}`), runItems(best)],
  );
}

function exits(after, run) {
  const calculate = () => {
    change({ position: run?.position ?? after.status.position, pins: [] });
    location.hash = "calculator";
  };
  return h(
    "div.row",
    button("Open in the Calculator", calculate),
    !after.status.finished && button("Play on from here", () => continueGame(after.game)),
  );
}

function missedRuns(current) {
  const rows = audit.runs
    .filter((run) => run.lost)
    .map((run) => {
      const link = button(run.round, () => go(() => stepOf(run)), { class: "small" });
      const values = [link, companyTag(run.company), h("span.name", run.player), run.ran, run.best];
      return h("tr", { class: run === current && "acting" }, cells(...values));
    });
  return table(["Round", "", "Player", "Ran", "Best"], rows);
}

function totals() {
  const rows = (list) =>
    list.map((t) => h("tr", cells(h("span.name", t.name), t.runs, t.missed, t.lost)));
  const headings = ["Runs", "Missed", "Lost"];
  return [
    table(["Player", ...headings], rows(audit.players)),
    table(["Company", ...headings], rows(audit.companies)),
  ];
}
