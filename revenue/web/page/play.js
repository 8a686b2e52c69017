// Play: a hot-seat game for people and bots.

import { botIsUp, botTurn } from "./bot-turns.js";
import { button, h } from "./dom.js";
import { adoptOldDraft, draftSteps, tapPlace } from "./drafts.js";
import { facts } from "./facts.js";
import { hintView } from "./hint.js";
import { markHexes, showBoard, showHexesIfSmall, showMap } from "./map.js";
import {
  begin,
  bringBack,
  canRedo,
  endGame,
  match,
  move,
  moving,
  redoMove,
  returnToFile,
  seatBot,
  standing,
  undoMove,
} from "./match.js";
import { moveControls, offerOn, onMap } from "./moves.js";
import { capitalised, companyName, placeName, trainName } from "./names.js";
import { newGameForm, seatSelect } from "./new-game.js";
import { draftControls, judged, judgement } from "./run-builder.js";
import { caption, headline, hexesOf, runItems } from "./run-view.js";
import { saveGame } from "./safekeeping.js";
import { lastServed, served } from "./served.js";
import { addMode, fold, goTo, onceShown, scrollToTop, slot, waiting } from "./shell.js";
import { takeBoard } from "./sources.js";
import { slice } from "./store.js";
import { gameTable, logLines } from "./table.js";
import { shieldAgain } from "./taps.js";

const RECENT_LINES = 4;

/** What the player has opened in one `game`, which the next move leaves behind. */
const opened = slice(
  "turn",
  {
    version: "",
    screen: "", // "draft" or "hint"
    /** The chosen subject of each group, such as the minor to bid for. @type {Record<string, string>} */
    subjects: {},
  },
  { keep: "tab" },
);
const form = slice("form", { open: false });

/** @param {Json} now @returns {{screen: string, subjects: Record<string, string>}} */
const openedIn = ({ about }) =>
  opened.version === about.version ? opened : { screen: "", subjects: {} };

/** @param {Json} now @param {object} changes */
function open(now, changes) {
  const { screen, subjects } = openedIn(now);
  opened.set({ version: now.about.version, screen, subjects, ...changes });
}

/** @param {Json} now */
const draftKey = ({ about }) => `play ${about.version}`;
const drafting = () => moving.shown && openedIn(moving.shown).screen === "draft";

addMode("play", {
  title: "Play",
  view,
  tap,
  undo: () => (drafting() ? draftSteps(draftKey(moving.shown)).undo?.() : undoMove()),
  redo: () => (drafting() ? draftSteps(draftKey(moving.shown)).redo?.() : redoMove()),
});

/** @param {string} hex */
function tap(hex) {
  const now = moving.shown;
  if (!now || botIsUp(now.status)) return;
  if (drafting()) return tapPlace(draftKey(now), now.status.position, hex);
  /** @type {Json[]} */
  const here = now.status.choices.filter((/** @type {Json} */ choice) => choice.hex === hex);
  const minors = [...new Set(here.map((choice) => choice.subject))].filter(Boolean);
  if (!minors.length) return offerOn(hex, now);
  const { subjects } = openedIn(now);
  const next = minors[(minors.indexOf(subjects.Auction) + 1) % minors.length];
  open(now, { subjects: { ...subjects, Auction: next } });
}

/** Taps count for the game that is on screen. @param {Json} now */
function noteShown(now) {
  onceShown(() => {
    if (moving.shown?.game === now?.game) return;
    moving.set({ shown: now });
    shieldAgain();
    if (now && adoptOldDraft(draftKey(now), now)) open(now, { screen: "draft" });
    if (now && !botIsUp(now.status)) scrollToTop();
  });
}

function view() {
  const answer = match.game && !form.open ? standing() : null;
  // The text as it is kept, which a newer release may write in another way.
  const now = answer?.value && { ...answer.value, game: match.game };
  noteShown(now ?? null);
  if (!answer) return match.inFile && !form.open ? missingFile() : newGame();
  if (!now) return [waiting(answer, "Setting up the game…"), tools(null)];
  const { screen } = openedIn(now);
  const back = () => open(now, { screen: "" });
  if (!botIsUp(now.status) && screen === "draft") return draftView(now, back);
  if (!botIsUp(now.status) && screen === "hint") return hintView(now, back);
  return turnView(now);
}

function newGame() {
  showBoard({ ...facts.positions.start, company: undefined });
  const close = () => form.set({ open: false });
  return newGameForm(
    async (setup, bots) => (await begin(setup, bots)) && close(),
    form.open && close,
  );
}

function missingFile() {
  const { game, bots } = lastServed;
  return [
    h("h2.name", `${match.name} cannot be opened`),
    h("p.note", "The game shows here as soon as the file is back."),
    game && button("Go on in this browser from the last move seen", () => begin({ game }, bots)),
    button("New game", () => form.set({ open: true })),
  ];
}

/** @param {Json} now */
function turnView(now) {
  const { status, view, log } = now;
  const best = status.best_run;
  showMap({ svg: view.svg, caption: best && caption(best.company, best.revenue) });
  markHexes(marks(status, openedIn(now).subjects));
  return [
    heading(now),
    h(
      "div.stack",
      { key: "controls", "data-waiting": Boolean(moving.now) },
      botIsUp(status) ? botTurn(now) : turnControls(now),
    ),
    h("section.note", logLines(log.slice(-RECENT_LINES))),
    slot("play", now),
    gameTable(now, match.bots),
    fold("People and bots", false, () => status.players.map(seatControl)),
    tools(now),
  ];
}

/** @param {Json} player @param {number} seat */
function seatControl({ name }, seat) {
  const choice = seatSelect(seat, match.bots[seat], (bot) => seatBot(seat, bot));
  return h("div.bar", h("span.name", name), choice);
}

/** @param {Json} status @param {Record<string, string>} subjects */
function marks({ choices, auction }, subjects) {
  /** @type {Json[]} */
  const offered = choices.filter((/** @type {Json} */ choice) => choice.subject && choice.hex);
  const minor = offered.find((choice) => choice.subject === subjects.Auction) ?? offered[0];
  const lot = auction?.unsold[auction.minor] ?? minor?.hex;
  return (lot ? [lot] : sitesOf(choices)).map((hex) => ({ hex, kind: "open" }));
}

/** @param {Json[]} choices @returns {string[]} */
const sitesOf = (choices) => [...new Set(choices.filter(onMap).map((choice) => choice.hex))];

/** @param {Json} now */
function heading({ status, duty }) {
  const { round, phase, prompt, auction, result } = status;
  const actor =
    status.companies.find((/** @type {Json} */ { name }) => name === status.acting?.company) ??
    status.players[status.acting?.seat];
  const lot =
    auction?.minor &&
    `${companyName(auction.minor)} of ${placeName(auction.unsold[auction.minor])}`;
  const bid = auction?.leader ? `${auction.leader} has bid ${auction.high_bid}` : "no bid yet";
  const means = actor && [`Cash ${actor.cash}`, ...(actor.trains ?? []).map(trainName)].join(" · ");
  return [
    h(
      "div.bar",
      h(
        "div",
        h("p.round", `${round} · phase ${phase}`),
        h("h2.prompt", status.finished ? capitalised(prompt) : prompt),
        h("p.note", means),
      ),
      canRedo() && button("Redo", redoMove),
      button("Undo", undoMove, { disabled: !status.actions }),
    ),
    lot && h("p.remark", `${lot}: ${bid}`),
    duty && h("p.caution", duty),
    result && h("p.remark.good", `Won by ${result.winners.join(" and ")}`),
  ];
}

/** @param {Json} now */
function turnControls(now) {
  const { status, view } = now;
  const sites = [...sitesOf(status.choices), ...hexesOf(view.items)];
  showHexesIfSmall(sites.length ? sites : Object.keys(facts.hexes));
  const { subjects } = openedIn(now);
  const hint = now.about.hints && ["track", "token"].includes(status.step);
  return [
    moveControls(now, subjects, (chosen) => open(now, { subjects: { ...subjects, ...chosen } })),
    status.step === "run" && button("Tap out my own run", () => open(now, { screen: "draft" })),
    view.items && runItems(view),
    hint && button("Hint", () => open(now, { screen: "hint" })),
    slot("turn", now),
  ];
}

/** @param {Json} now @param {() => void} back */
function draftView(now, back) {
  const [key, { position }] = [draftKey(now), now.status];
  const verdict = judged(key, position, 0);
  const { report, view } = verdict.value ?? {};
  const remark = report && (report.legal ? ["Legal", "good"] : ["Illegal", "bad"]);
  const submit = () => move({ action: { ...report.run, revenue: undefined } });
  const { undo } = draftSteps(key);
  return [
    headline("Your run", report?.revenue ?? "–", ...(remark ?? [])),
    judgement(key, position, verdict),
    draftControls(key, position),
    h(
      "div.row",
      button("Run it", submit, { class: "primary", disabled: !report?.legal }),
      button("Undo", () => undo?.(), { disabled: !undo }),
      button("Back", back),
    ),
    view?.items && runItems(view),
  ];
}

/** @param {Json} now */
function tools(now) {
  const file = served.file?.writable && served.file.name;
  const calculate = () => {
    takeBoard({ name: match.name, about: now.about, position: now.status.position, live: true });
    goTo("calculator");
  };
  return h(
    "section.tools",
    h("p.note.name", `Every move is saved ${match.inFile ? `to ${file}` : "in this browser"}.`),
    h(
      "div.row",
      button("Save a copy", saveGame),
      button("New game", () => form.set({ open: true })),
      now?.about.hints && button("Open in the Calculator", calculate),
      now && !now.status.finished && button("End the game", endGame),
      match.replaced && button("Back to the last game", bringBack),
      file && !match.inFile && button(`Back to ${file}`, returnToFile),
    ),
    slot("settings"),
  );
}
