// Play: a hot-seat game for people and bots.

import { button, h } from "../core/dom.js";
import { adoptOldDraft, draftSteps, tapPlace } from "../core/drafts.js";
import { facts } from "../core/facts.js";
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
} from "../core/match.js";
import { capitalised, companyName, placeName, trainName } from "../core/names.js";
import { lastServed, served } from "../core/served.js";
import { addMode, fold, goTo, onceShown, scrollToTop, waiting } from "../core/shell.js";
import { takeBoard } from "../core/sources.js";
import { slice } from "../core/store.js";
import { shieldAgain } from "../core/taps.js";
import { markHexes, showBoard, showHexesIfSmall, showMap } from "../map/map.js";
import { botIsUp, botTurn } from "./bot-turns.js";
import { expertsMove } from "./expert.js";
import { adviceFold, hintView, isBuilding } from "./hint.js";
import { moveControls, offerOn, onMap } from "./moves.js";
import { newGameForm, seatSelect } from "./new-game.js";
import { draftControls, judged, judgement } from "./run-builder.js";
import { caption, headline, hexesOf, runItems } from "./run-view.js";
import { saveGame } from "./safekeeping.js";
import { scoreButton } from "./score.js";
import { settings } from "./settings.js";
import { gameTable, logLines } from "./table.js";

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

/** @param {Api.Moment} now @returns {{screen: string, subjects: Record<string, string>}} */
const openedIn = ({ about }) =>
  opened.version === about.version ? opened : { screen: "", subjects: {} };

/** @param {Api.Moment} now @param {object} changes */
function open(now, changes) {
  const { screen, subjects } = openedIn(now);
  opened.set({ version: now.about.version, screen, subjects, ...changes });
}

/** @param {Api.Moment} now */
const draftKey = ({ about }) => `play ${about.version}`;
/** The steps of the run that is being tapped out, if one is. */
const drafting = () =>
  moving.shown && openedIn(moving.shown).screen === "draft" && draftSteps(draftKey(moving.shown));

addMode("play", {
  title: "Play",
  view,
  tap,
  undo: () => (drafting() || { undo: undoMove }).undo?.(),
  redo: () => (drafting() || { redo: redoMove }).redo?.(),
});

/** @param {string} hex */
function tap(hex) {
  const now = moving.shown;
  if (!now || botIsUp(now.status)) return;
  if (drafting()) return tapPlace(draftKey(now), now.status.position, hex);
  const here = now.status.choices.filter((choice) => choice.hex === hex);
  const minors = [...new Set(here.flatMap(({ subject }) => subject ?? []))];
  if (!minors.length) return offerOn(hex, now);
  const { subjects } = openedIn(now);
  const next = minors[(minors.indexOf(subjects.Auction) + 1) % minors.length];
  open(now, { subjects: { ...subjects, Auction: next } });
}

/** Taps count for the game that is on screen. @param {Api.Moment | null} now */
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
  const now = answer?.value && { ...answer.value, game: match.game ?? "" };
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

/** @param {Api.Moment} now */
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
    scoreButton(now, { game: now.game }),
    gameTable(now, match.bots),
    fold("People and bots", false, () => status.players.map(seatControl)),
    tools(now),
  ];
}

/** @param {Api.Player} player @param {number} seat */
function seatControl({ name }, seat) {
  const choice = seatSelect(seat, match.bots[seat], (bot) => seatBot(seat, bot));
  return h("div.bar", h("span.name", name), choice);
}

/** @param {Api.Status} status @param {Record<string, string>} subjects */
function marks({ choices, auction }, subjects) {
  const offered = choices.filter((choice) => choice.subject && choice.hex);
  const minor = offered.find((choice) => choice.subject === subjects.Auction) ?? offered[0];
  const lot = auction?.unsold[auction.minor ?? ""] ?? minor?.hex;
  return (lot ? [lot] : sitesOf(choices)).map((hex) => ({ hex, kind: "open" }));
}

/** @param {Api.Choice[]} choices @returns {string[]} */
const sitesOf = (choices) => [...new Set(choices.filter(onMap).flatMap(({ hex }) => hex ?? []))];

/** @param {Api.Moment} now */
function heading({ status, duty }) {
  const { round, phase, prompt, auction, result } = status;
  const actor =
    status.companies.find(({ name }) => name === status.acting?.company) ??
    status.players.find(({ name }) => name === status.acting?.player);
  const lot =
    auction?.minor &&
    `${companyName(auction.minor)} of ${placeName(auction.unsold[auction.minor])}`;
  const bid = auction?.leader ? `${auction.leader} has bid ${auction.high_bid}` : "no bid yet";
  const means =
    actor &&
    [`Cash ${actor.cash}`, ...("trains" in actor ? actor.trains : []).map(trainName)].join(" · ");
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

/** @param {Api.Moment} now */
function turnControls(now) {
  const { status, view } = now;
  const sites = [...sitesOf(status.choices), ...hexesOf(view.items)];
  showHexesIfSmall(sites.length ? sites : Object.keys(facts.hexes));
  const { subjects } = openedIn(now);
  const hint = now.about.hints && isBuilding(status);
  return [
    moveControls(now, subjects, (chosen) => open(now, { subjects: { ...subjects, ...chosen } })),
    status.step === "run" && button("Tap out my own run", () => open(now, { screen: "draft" })),
    view.items && runItems(view),
    hint && button("Hint", () => open(now, { screen: "hint" })),
    !isBuilding(status) && adviceFold("Figures for this move", now),
    expertsMove(now, true),
  ];
}

/** @param {Api.Moment} now @param {() => void} back */
function draftView(now, back) {
  const [key, { position }] = [draftKey(now), now.status];
  const verdict = judged(key, position, 0);
  const { report, view } = verdict.value ?? {};
  const remark = report && (report.legal ? ["Legal", "good"] : ["Illegal", "bad"]);
  const submit = () =>
    report && move({ action: { routes: report.run.routes, pullman: report.run.pullman } });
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

/** @param {Api.Moment | null} now */
function tools(now) {
  const file = served.file?.writable && served.file.name;
  const calculate = () => {
    if (!now) return;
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
    settings(),
  );
}
