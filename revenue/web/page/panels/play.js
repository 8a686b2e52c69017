// The game at the subject's moment: whose turn it is, the legal moves, and all that is on the table.

import { banker, bankerSteps, bankerTap, isBanker } from "../banker/banker.js";
import { board } from "../core/board.js";
import { button, h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { endGame, moving, seatBot } from "../core/match.js";
import { companyName, placeName, trainName } from "../core/names.js";
import { startGame } from "../core/open.js";
import { addView, fold, goTo, onceShown, scrollToTop } from "../core/shell.js";
import { slice } from "../core/store.js";
import { isLive, set, subject } from "../core/subject.js";
import { markHexes, showHexesIfSmall, showMap } from "../map/map.js";
import { botIsUp, botTurn } from "./bot-turns.js";
import { chancesNow } from "./chances.js";
import { devicesBar, onlyWatches, othersTurn, savedNote, seatsButton } from "./devices.js";
import { expertsMove } from "./expert.js";
import { ledgerButton } from "./ledger.js";
import { moveControls, offerOn, onMap } from "./moves.js";
import { seatSelect } from "./new-game.js";
import { caption, hexesOf, runItems } from "./run-view.js";
import { saveButton } from "./safekeeping.js";
import { scoreButton, standings } from "./score.js";
import { sinceMyMove } from "./since.js";
import { whatIfNotes } from "./subject-bar.js";
import { gameTable } from "./table.js";

/** The chosen subject of each group, such as the minor to bid for, until the next move. */
const picked = slice(
  "turn",
  { version: "", subjects: /** @type {Record<string, string>} */ ({}) },
  { keep: "tab" },
);

/** @param {Api.Moment} now */
const pickedIn = ({ about }) => (picked.version === about.version ? picked.subjects : {});

/** @param {Api.Moment} now @param {Record<string, string>} chosen */
const pick = (now, chosen) =>
  picked.set({ version: now.about.version, subjects: { ...pickedIn(now), ...chosen } });

addView("play", { title: "Game", ofGames: true, draw, tap, steps: bankerSteps });

/** @param {string} hex */
function tap(hex) {
  const now = board.moment;
  if (!now || botIsUp(now.status) || othersTurn(now.status)) return;
  if (isBanker(now) && bankerTap(hex, now)) return;
  const here = now.status.choices.filter((choice) => choice.hex === hex);
  const minors = [...new Set(here.flatMap(({ subject }) => subject ?? []))];
  if (!minors.length) return offerOn(hex, now);
  pick(now, { Auction: minors[(minors.indexOf(pickedIn(now).Auction) + 1) % minors.length] });
}

/** @param {Now} standing */
function draw(standing) {
  const { moment: now, legal } = standing;
  if (!now) return null;
  const { status, view } = now;
  const { own, bots } = subject();
  const best = status.best_run;
  if (moving.shown?.about.version !== now.about.version && isLive() && !botIsUp(status))
    onceShown(scrollToTop);
  showMap({ svg: view.svg, caption: best && caption(best.company, best.revenue) });
  markHexes(marks(status, pickedIn(now)));
  const controls = () =>
    botIsUp(status) ? botTurn(now) : (othersTurn(status) ?? turnControls(now));
  if (isBanker(now)) return banker(now, () => [heading(now), controls()], tools(now, legal));
  return [
    devicesBar(),
    status.result ? standings(status, status.result) : heading(now),
    whatIfNotes(standing),
    !isLive() && !status.finished && h("p.note", "A move made here is only a what-if."),
    h("div.stack", { key: "controls", "data-waiting": Boolean(moving.now) }, controls()),
    sinceMyMove(now),
    chancesNow(now, botIsUp(status)),
    scoreButton(now),
    gameTable(now, bots),
    own && fold("People and bots", false, () => status.players.map(seatControl)),
    tools(now, legal),
  ];
}

/** @param {Api.Player} player @param {number} seat */
function seatControl({ name }, seat) {
  const choice = seatSelect(seat, subject().bots[seat], (bot) => seatBot(seat, bot));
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
  const { phase, prompt, auction } = status;
  const actor =
    status.companies.find(({ name }) => name === status.acting?.company) ??
    status.players.find(({ name }) => name === status.acting?.player);
  const lot =
    auction?.minor &&
    `${companyName(auction.minor)} of ${placeName(auction.unsold[auction.minor])}`;
  const bid = auction?.leader ? `${auction.leader} has bid ${auction.high_bid}` : "no bid yet";
  const means = actor
    ? [`cash ${actor.cash}`, ...("trains" in actor ? actor.trains : []).map(trainName)]
    : [];
  return [
    h("div", h("h2.prompt", prompt), h("p.note", [`Phase ${phase}`, ...means].join(" · "))),
    lot && h("p.remark", `${lot}: ${bid}`),
    duty && h("p.caution", duty),
  ];
}

/** @param {Api.Moment} now */
function turnControls(now) {
  const { status, view } = now;
  const sites = [...sitesOf(status.choices), ...hexesOf(view.items)];
  showHexesIfSmall(sites.length ? sites : Object.keys(facts.hexes));
  const tapOut = () => {
    set({ company: null });
    goTo("checker");
  };
  return [
    moveControls(now, pickedIn(now), (chosen) => pick(now, chosen)),
    status.step === "run" && button("Tap out my own run", tapOut),
    view.items && runItems(view),
    expertsMove(now),
  ];
}

/** @param {Api.Moment} now @param {boolean} legal whether moves lead to it */
function tools({ game, status }, legal) {
  const { own, bots, game: whole = "" } = subject();
  const open = !status.finished;
  const playOn = button("Play on from here", () => startGame({ game }, bots));
  return h(
    "section.tools",
    own && savedNote(),
    h(
      "div.row",
      open && legal && !isLive() && playOn,
      ledgerButton(game),
      saveButton("Save a copy", whole),
      seatsButton("Seats and phones"),
      open && isLive() && !onlyWatches() && button("End the game", endGame),
    ),
  );
}
