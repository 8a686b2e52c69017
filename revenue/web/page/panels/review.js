// Every run of the game beside the best one. At a run, the subject stands just before it.

import { button, cells, h, select, table } from "../core/dom.js";
import { query } from "../core/engine.js";
import { capitalised, companyName, companyTag } from "../core/names.js";
import { addView, fold, waiting } from "../core/shell.js";
import { goToMove, subject } from "../core/subject.js";
import { showBoard, showHexes, showMap } from "../map/map.js";
import { differenceMarks, differenceText } from "./differences.js";
import { lookingBack } from "./looking-back.js";
import { gapRemark, headline, hexesOf, runItems, violationList, warningList } from "./run-view.js";
import { logLines } from "./table.js";

addView("review", { title: "Review", ofGames: true, draw });

/** @param {Now} now */
function draw({ position, about }) {
  const { game = "", at } = subject();
  const answer = query("review", { game }, { lazy: true });
  const audit = answer.value;
  showBoard(position);
  if (!audit) return waiting(answer, "Comparing every run with the best…");
  const next = audit.steps.find(({ action }) => at !== null && action >= at);
  const run = audit.runs.find(({ action }) => action === next?.action);
  const checked = run && query("check", { position: run.position, run: run.run, time_limit: 10 });
  if (checked?.value) showRuns(checked.value, run?.stated);
  return [
    h("p.note.summary", audit.summary),
    audit.steps.length > 0 && stepper(audit, next),
    checked && waiting(checked, "Drawing both runs…"),
    run && checked?.value && (run.stated ? statedTotal : comparison)(run, checked.value),
    lookingBack(audit, about),
    audit.missed > 0 && fold("Runs below the best", true, () => missedRuns(audit, run)),
    audit.runs.length > 0 && fold("Totals", false, () => totals(audit)),
    audit.warnings.length > 0 && fold("Warnings", true, warningList(audit.warnings)),
  ];
}

/** @param {Api.Checked} checked @param {boolean} [stated] whether only its total is known */
function showRuns({ report, view, best_view: best }, stated) {
  const played = { svg: view.svg, caption: ["Played ", h("b", report.earns ?? "illegal")] };
  const better = { svg: best.svg, caption: ["Best ", h("b", report.best)] };
  if (stated) showMap(better);
  else if (report.gap === 0) showMap(played);
  else {
    showMap(
      { ...played, marks: differenceMarks(view.items, best.items) },
      { ...better, marks: differenceMarks(best.items, view.items) },
    );
  }
  showHexes([...hexesOf(view.items), ...hexesOf(best.items)]);
}

/** @param {Api.Review} audit @param {Api.Step} [next] the move that the subject stands before */
function stepper({ steps, runs }, next) {
  const kinds = { run: runs, "missed run": runs.filter((run) => run.lost) };
  const here = () => subject().at ?? Infinity;
  const jumps = Object.entries(kinds).map(([kind, stops]) => {
    /** @param {string} sign @param {string} word @param {() => {action: number} | undefined} target */
    const jump = (sign, word, target) =>
      button(sign, () => goToMove(target()?.action ?? subject().at), {
        "aria-label": `${word} ${kind}`,
        "data-repeats": true,
        disabled: !target(),
      });
    const back = jump("‹", "Previous", () => stops.findLast(({ action }) => action < here()));
    const on = jump("›", "Next", () => stops.find(({ action }) => action > here()));
    return h("div", h("small", kind), h("div.segments", back, on));
  });
  const starts = steps.filter(({ round }, index) => round !== steps[index - 1]?.round);
  const rounds = starts.map(({ action, round }) => [`${action}`, capitalised(round)]);
  const start = starts.findLast(({ action }) => action <= here());
  const byRound = select("Round", rounds, `${start?.action}`, (id) => goToMove(Number(id)));
  const onchange = (/** @type {FieldEvent} */ { target }) =>
    goToMove(steps[Number(target.value)]?.action ?? null);
  const value = next ? steps.indexOf(next) : steps.length;
  return h(
    "section.stepper",
    h("div.jumps", h("div", h("small", "round"), byRound), jumps),
    h("input", { type: "range", max: steps.length, value, "aria-label": "Move", onchange }),
    next && [h("h3", `Next: ${next.round}, move ${next.action}`), logLines(next.log)],
  );
}

/** @param {Api.AuditedRun} run @param {Api.Checked} checked */
function statedTotal({ company, player, ran, best, optimal }, { best_view: view }) {
  const remark = gapRemark(ran, { revenue: best, optimal });
  return h(
    "section.comparison",
    headline(`${companyName(company)}, run by ${player}`, ran, ...remark),
    h("p.note", "The table stated this total, and no routes."),
    h("h3", `Best: ${best}`),
    runItems(view),
  );
}

/** @param {Api.AuditedRun} run @param {Api.Checked} checked */
function comparison(run, { report, view, best_view: best }) {
  const found = run.optimal ? "" : " found";
  const remark = run.lost
    ? [`${run.lost} below the best${found} of ${run.best}`, "doubt"]
    : [`The best run${found}`, "good"];
  const missed = report.gap !== 0;
  const costs = Object.entries(run.losses).map(([name, loss]) => `${name} ${loss}`);
  return h(
    "section.comparison",
    headline(`${companyName(run.company)}, run by ${run.player}`, run.ran, ...remark),
    missed && costs.length > 0 && h("p.note.name", `It cost ${costs.join(", ")}.`),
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
      const link = button(run.round, () => goToMove(run.action), { class: "small" });
      const values = [link, companyTag(run.company), h("span.name", run.player), run.ran, run.best];
      return h("tr", { class: run === current && "acting" }, cells(...values));
    });
  return table(["Round", "", "Player", "Ran", "Best"], rows);
}

/** @param {Api.Review} audit */
function totals({ players, companies }) {
  /** @param {Api.Total[]} list @param {(name: string) => Content} label */
  const rows = (list, label) =>
    list.map((t) => h("tr", cells(label(t.name), t.runs, t.missed, t.lost, t.own_loss)));
  const headings = ["Runs", "Missed", "Lost", "Own loss"];
  return [
    table(
      ["Player", ...headings],
      rows(players, (name) => h("span.name", name)),
    ),
    table(["Company", ...headings], rows(companies, companyTag)),
  ];
}
