// Review: step through a game, and see each run beside the best one.

import { button, cells, h, table } from "../core/dom.js";
import { query } from "../core/engine.js";
import { begin, match, standing } from "../core/match.js";
import { capitalised, companyName, companyTag } from "../core/names.js";
import { reviewed, reviewGame } from "../core/review-state.js";
import { served } from "../core/served.js";
import { addMode, fold, goTo, onceShown, waiting } from "../core/shell.js";
import { takeBoard } from "../core/sources.js";
import { host } from "../host.js";
import { showBoard, showHexes, showMap } from "../map/map.js";
import { differenceMarks, differenceText } from "./differences.js";
import { expertsMove } from "./expert.js";
import { adviceFold } from "./hint.js";
import { openButton } from "./opening.js";
import { caption, headline, hexesOf, runItems, violationList, warningList } from "./run-view.js";
import { scoreButton } from "./score.js";
import { settings } from "./settings.js";
import { siteClicks } from "./site-clicks.js";
import { gameTable, logLines } from "./table.js";

let stepCount = 0; // of the game on screen

addMode("review", {
  title: "Review",
  view,
  keys: { ArrowLeft: () => go(stepNow() - 1), ArrowRight: () => go(stepNow() + 1) },
});

const stepNow = (count = stepCount) => Math.min(reviewed.step ?? count, count - 1);

/** @param {number | undefined} step */
function go(step) {
  if (step === undefined || step < 0 || step >= stepCount) return;
  reviewed.set({ step: step === stepCount - 1 ? null : step });
}

function view() {
  const game = reviewed.inPlay ? match.game : reviewed.game;
  if (!game) return invite();
  const name = reviewed.inPlay ? match.name : reviewed.name;
  const latest = query("game", { game });
  const turn = latest.value && turnNow(name, latest.value);
  // The turn comes first, as the engine may answer one request at a time.
  const audited = latest.value && !turn?.busy ? query("review", { game }, { lazy: true }) : null;
  const audit = audited?.value;
  onceShown(() => {
    stepCount = audit?.steps.length ?? 0;
  });
  return [
    h("div.bar.heading", h("h2.name", name), openButton()),
    newerFile(game),
    waiting(latest, "Replaying the game…"),
    turn?.content,
    latest.value && [host.followButton?.(name, latest.value), siteClicks(latest.value)],
    audited && waiting(audited, "Comparing every run with the best…"),
    latest.value && (audit ? moment(name, game, latest.value, audit) : gameTable(latest.value)),
    gameInPlay(),
    settings(),
  ];
}

/** The file of `serve` may be replaced by a later download. @param {string} game */
function newerFile(game) {
  const { name, game: now, writable } = served.file ?? {};
  if (!now || writable || reviewed.name !== name || reviewed.inPlay || now === game) return null;
  const take = button("Open it", () => reviewGame(name, now), { class: "small" });
  return h("div.bar.caution", h("p", `${name} has changed.`), take);
}

/** @param {string} name @param {Api.Moment} latest @param {Position} position @param {string} [where] */
function calculate(name, { about }, position, where) {
  takeBoard({ name, about, position, live: reviewed.inPlay }, where);
  goTo("calculator");
}

/** Whose turn it is in the game as it stands, and what the best run earns. It also fills the map.
 * @param {string} name @param {Api.Moment} latest */
function turnNow(name, latest) {
  const { position, prompt, round, result } = latest.status;
  showMap(latest.view);
  if (result)
    return {
      content: h("p.remark", `${capitalised(prompt)}. Won by ${result.winners.join(" and ")}.`),
    };
  const hints = position.company && latest.about.hints;
  const solved = hints ? query("solve", { position, time_limit: 5 }) : null;
  const { result: best, view = latest.view } = solved?.value ?? {};
  if (best) showMap({ svg: view.svg, caption: caption(best.company, best.revenue) });
  const proof = best && `The best run${best.optimal ? "" : " found"} on the track as it lies now`;
  const content = h(
    "div.stack.turn",
    h("p.round", `Now: ${round}`),
    headline(prompt, hints && (best?.revenue ?? "…"), proof || ""),
    solved && waiting(solved, "Finding the best run…"),
    best && fold("Its routes", false, () => runItems(view)),
    best && button("Take this turn to the Calculator", () => calculate(name, latest, position)),
  );
  return { content, busy: Boolean(solved?.job) };
}

/** @param {string} name @param {string} game @param {Api.Moment} latest @param {Api.Review} audit */
function moment(name, game, latest, audit) {
  const step = stepNow(audit.steps.length);
  const [here, next] = [audit.steps[step], audit.steps[step + 1]];
  const run = audit.runs.find(({ action }) => action === here?.action);
  const reached = query("game", { game, at: next?.action });
  const checked = run && query("check", { position: run.position, run: run.run, time_limit: 10 });
  const after = reached.value;
  if (checked?.value) showRuns(checked.value);
  else if (run) showBoard(run.position);
  else if (next) showMap(after?.view ?? {});
  // Both ways out start at the same moment: at a run, just before it.
  const where = here && `${here.round}, ${run ? "before" : "after"} move ${here.action}`;
  const toCalculator = () =>
    after && calculate(name, latest, run?.position ?? after.status.position, where);
  const playOn = (/** @type {number | undefined} */ at) => () =>
    begin({ game, at }, botsOf(latest));
  const playable = after && !after.status.finished;
  return [
    h("p.note.summary", audit.summary),
    here && stepper(audit, step),
    waiting(reached.value && checked ? checked : reached, "Setting up that moment…"),
    run && checked?.value && comparison(run, checked.value),
    after &&
      h(
        "div.row.exits",
        latest.about.hints && button("Open in the Calculator", toCalculator),
        (run || playable) && button("Play on from here", playOn(run ? run.action : next?.action)),
        run && h("p.note", "Both start just before this run."),
        run &&
          playable &&
          button("Play on after the run", playOn(next?.action), { class: "small" }),
      ),
    after && [
      adviceFold("Advice at this moment", after),
      expertsMove(after, false),
      scoreButton(after, { game, at: next?.action }),
    ],
    audit.missed > 0 && fold("Runs below the best", true, () => missedRuns(audit, run)),
    audit.runs.length > 0 && fold("Totals", false, () => totals(audit)),
    audit.warnings.length > 0 && fold("Warnings", true, warningList(audit.warnings)),
    after && gameTable(after, botsOf(latest)),
  ];
}

/** The game in Play keeps its bots, also when it comes back as a file. @param {Api.Moment} latest */
function botsOf({ about }) {
  if (reviewed.inPlay) return match.bots;
  const seated = match.game && match.bots.some(Boolean);
  return seated && standing().value?.about.id === about.id ? match.bots : [];
}

function invite() {
  const where = "On that site, the export is under Tools, as the game data.";
  return [
    h("h2", "Review a game"),
    h("p.note", `Drop a saved game or an 18xx.games export on this page. ${where}`),
    openButton("Open a game…", { class: "primary" }),
    gameInPlay(),
  ];
}

function gameInPlay() {
  const offered = match.game && !reviewed.inPlay;
  return offered && button("Review the game in Play", () => reviewGame("", null));
}

/** @param {Api.Checked} checked */
function showRuns({ report, view, best_view: best }) {
  const played = { svg: view.svg, caption: ["Played ", h("b", report.earns ?? "illegal")] };
  const better = { svg: best.svg, caption: ["Best ", h("b", report.best)] };
  if (report.gap === 0) showMap(played);
  else {
    showMap(
      { ...played, marks: differenceMarks(view.items, best.items) },
      { ...better, marks: differenceMarks(best.items, view.items) },
    );
  }
  showHexes([...hexesOf(view.items), ...hexesOf(best.items)]);
}

/** @param {Api.Review} audit @param {Api.AuditedRun} run */
const stepOf = (audit, run) => audit.steps.findIndex(({ action }) => action === run.action);

/** @param {Api.Review} audit @param {number} step */
function stepper(audit, step) {
  const { steps, runs } = audit;
  const { action, round, log } = steps[step];
  const kinds = {
    move: steps.map((_, index) => index),
    run: runs.map((run) => stepOf(audit, run)),
    "missed run": runs.filter((run) => run.lost).map((run) => stepOf(audit, run)),
  };
  const jumps = Object.entries(kinds).map(([kind, stops]) => {
    /** @param {string} sign @param {string} word @param {(from: number) => number | undefined} target */
    const jump = (sign, word, target) =>
      button(sign, () => go(target(stepNow())), {
        "aria-label": `${word} ${kind}`,
        "data-repeats": true,
        disabled: target(step) === undefined,
      });
    const back = jump("‹", "Previous", (from) => stops.findLast((stop) => stop < from));
    const on = jump("›", "Next", (from) => stops.find((stop) => stop > from));
    return h("div", h("small", kind), h("div.segments", back, on));
  });
  const onchange = (/** @type {FieldEvent} */ { target }) => go(Number(target.value));
  const range = { type: "range", max: steps.length - 1, value: step, "aria-label": "Move" };
  return h(
    "section.stepper",
    h("div.jumps", jumps),
    h("input", { ...range, onchange }),
    h("h3", `${round}, move ${action}`),
    logLines(log),
  );
}

/** @param {Api.AuditedRun} run @param {Api.Checked} checked */
function comparison(run, { report, view, best_view: best }) {
  const found = run.optimal ? "" : " found";
  const remark = run.lost
    ? [`${run.lost} below the best${found} of ${run.best}`, "doubt"]
    : [`The best run${found}`, "good"];
  const missed = report.gap !== 0;
  return h(
    "section.comparison",
    headline(`${companyName(run.company)}, run by ${run.player}`, run.ran, ...remark),
    violationList(report),
    missed && view.items && h("p.caution", differenceText(view.items, best.items)),
    view.items && runItems(view, missed ? { against: best.items } : {}),
    missed && [
      h("h3", `Best: ${report.best}`),
      runItems(best, { against: view.items ?? undefined }),
    ],
  );
}

/** @param {Api.Review} audit @param {Api.AuditedRun | undefined} current */
function missedRuns(audit, current) {
  const rows = audit.runs
    .filter((run) => run.lost)
    .map((run) => {
      const link = button(run.round, () => go(stepOf(audit, run)), { class: "small" });
      const values = [link, companyTag(run.company), h("span.name", run.player), run.ran, run.best];
      return h("tr", { class: run === current && "acting" }, cells(...values));
    });
  return table(["Round", "", "Player", "Ran", "Best"], rows);
}

/** @param {Api.Review} audit */
function totals({ players, companies }) {
  /** @param {Api.Total[]} list @param {(name: string) => Content} label */
  const rows = (list, label) =>
    list.map((t) => h("tr", cells(label(t.name), t.runs, t.missed, t.lost)));
  const headings = ["Runs", "Missed", "Lost"];
  return [
    table(
      ["Player", ...headings],
      rows(players, (name) => h("span.name", name)),
    ),
    table(["Company", ...headings], rows(companies, companyTag)),
  ];
}
