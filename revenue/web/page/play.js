// Play: a hot-seat game for people and bots.

import { optionList, previewOption } from "./advice.js";
import { call, ticket } from "./api.js";
import { button, h } from "./dom.js";
import { facts, placeName, trainName } from "./facts.js";
import { download } from "./files.js";
import { markHexes, showHexesIfSmall, showMap } from "./map.js";
import { advance, begin, match, resume, returnToFile, seatBot } from "./match.js";
import { moveControls, offerOn, onMap } from "./moves.js";
import { newGameForm, seatSelect } from "./new-game.js";
import {
  draftControls,
  draftFor,
  draftMarks,
  runOf,
  tapStop,
  violationList,
} from "./run-builder.js";
import { caption, headline, hexesOf, runItems } from "./run-view.js";
import { ask, closeSheet, fold, handsOff, inTurn, scrollToTop, showPanel } from "./shell.js";
import { stored } from "./store.js";
import { gameTable, logLines } from "./table.js";

const BOT_PAUSE = 100; // milliseconds before each turn, so that people can follow
const RECENT_LINES = 4;
let subjects = {};
let choosing = false; // whether the form for a new game is on show
let draft = null; // a run being tapped out
const kept = stored("play", { game: null, draft: null }); // that run, for a reload

export const play = {
  title: "Play",
  undo() {
    if (choosing || !match.now?.status.actions) return;
    inTurn(() => advance({ undo: true }).then(showTurn));
  },
  async enter() {
    await resume();
    if (!match.now) return showForm();
    const unfinished = kept.game === match.now.game && kept.draft;
    showTurn();
    if (!unfinished || botIsUp()) return;
    draft = unfinished;
    return showDraft();
  },
  tap(hex) {
    if (choosing || botIsUp()) return;
    if (draft) {
      tapStop(draft, hex);
      return showDraft();
    }
    const { choices } = match.now.status;
    const minors = [...new Set(choices.filter((c) => c.hex === hex).map((c) => c.subject))].filter(
      Boolean,
    );
    if (!minors.length) return offerOn(hex, choices, choose);
    subjects.Auction = minors[(minors.indexOf(subjects.Auction) + 1) % minors.length];
    show();
  },
};

const mayReplace = () =>
  !match.hasOwnGame || ask("This replaces the game that this browser keeps.", "Replace it");

export async function continueGame(game) {
  if (!(await mayReplace())) return;
  await inTurn(() => begin({ game }));
  location.hash = "play";
}

async function showForm() {
  ticket();
  choosing = true;
  showMap((await call("solve", { position: { ...facts.positions.start, company: null } })).view);
  const start = async (setup, bots) =>
    (await mayReplace()) && inTurn(() => begin({ new: setup }, bots).then(showTurn));
  showPanel(newGameForm(start, match.now && showTurn));
}

const botIsUp = () => Boolean(match.bots[match.now.status.acting?.seat]);

/** A move is meant for the state on show, so the second of two quick taps is dropped. */
function move(...steps) {
  const seen = match.now;
  return inTurn(async () => {
    if (match.now !== seen) return;
    try {
      for (const step of steps) if (!(await advance(step))) break;
    } finally {
      if (match.now !== seen) showTurn();
    }
  });
}

function askConsent(name, action) {
  const move = action.replaceAll(" agreed", "").replace(/ \(up to \d+\)/, "");
  const question = `${name}, do you agree to this move by ${match.now.status.acting.player}: ${move}?`;
  return ask(question, "Agree", "Refuse");
}

/** Ask each other person whose consent a move needs. The server asks the bots. */
async function agreed(names, action) {
  for (const [seat, { name }] of match.now.status.players.entries()) {
    const asked = names.includes(name) && !match.bots[seat];
    if (asked && !(await askConsent(name, action))) return false;
  }
  return true;
}

async function choose(choice, action) {
  if (await agreed(choice.consent ?? [], action)) move({ action });
}

async function botMove() {
  const answers = [];
  for (;;) {
    await advance({ bot_move: true, answers });
    const { question } = match.now;
    if (!question) return;
    answers.push(await askConsent(question.player, question.action));
  }
}

/** All of one company's turn, the bots' bids for one minor, or one move of a player. */
async function botTurn() {
  const turn = ({ acting, auction } = match.now.status) => auction?.minor ?? acting?.company;
  const first = turn();
  try {
    do await botMove();
    while (first && first === turn() && botIsUp());
  } catch (error) {
    show({ stalled: true });
    throw error;
  }
  await handsOff();
  showTurn();
}

function showTurn() {
  const current = ticket();
  [subjects, draft, choosing] = [{}, null, false];
  if (kept.draft) kept.set({ game: null, draft: null });
  closeSheet();
  show();
  if (botIsUp()) {
    setTimeout(() => inTurn(() => current() && botTurn()), BOT_PAUSE);
    return;
  }
  const { status, view } = match.now;
  const sites = [
    ...status.choices.filter(onMap).map((choice) => choice.hex),
    ...hexesOf(view.items),
  ];
  showHexesIfSmall(sites.length ? sites : Object.keys(facts.hexes));
  scrollToTop();
}

function show({ stalled = false } = {}) {
  const { status, view, log } = match.now;
  const best = status.best_run;
  showMap({ svg: view.svg, caption: best && caption(best.company, best.revenue) });
  markHexes(marks(status));
  showPanel(
    heading(status),
    botIsUp() ? botControls(stalled) : turnControls(status, view),
    h("section.note", logLines(log.slice(-RECENT_LINES))),
    gameTable(match.now),
    fold("People and bots", false, status.players.map(seatControl)),
    tools(status),
  );
}

function botControls(stalled) {
  if (!stalled) return h("p.note", "The bot is thinking…");
  return button("Let the bot try again", () => inTurn(showTurn), { class: "primary" });
}

function seatControl({ name }, seat) {
  const change = (bot) => {
    seatBot(seat, bot);
    inTurn(showTurn);
  };
  return h("div.bar", h("span.name", name), seatSelect(seat, match.bots[seat], change));
}

function marks({ choices, auction }) {
  const offered = choices.filter((choice) => choice.subject && choice.hex);
  const minor = offered.find((choice) => choice.subject === subjects.Auction) ?? offered[0];
  const lot = auction?.unsold[auction.minor] ?? minor?.hex;
  const hexes = new Set(lot ? [lot] : choices.filter(onMap).map((choice) => choice.hex));
  return [...hexes].map((hex) => ({ hex, kind: "open" }));
}

function heading(status) {
  const { round, phase, prompt, auction, result, operating } = status;
  const actor =
    status.companies.find(({ name }) => name === status.acting?.company) ??
    status.players[status.acting?.seat];
  const lot =
    auction?.minor && `Minor ${auction.minor} of ${placeName(auction.unsold[auction.minor])}`;
  const bid = auction?.leader ? `${auction.leader} has bid ${auction.high_bid}` : "no bid yet";
  const undo = button("Undo", play.undo, { disabled: !status.actions });
  const means = actor && [`Cash ${actor.cash}`, ...(actor.trains ?? []).map(trainName)].join(" · ");
  const title = status.finished ? prompt[0].toUpperCase() + prompt.slice(1) : prompt;
  return [
    h(
      "div.bar",
      h(
        "div",
        h("h3.round", `${round} · phase ${phase}`),
        h("h2.prompt", title),
        h("p.note", means),
      ),
      undo,
    ),
    lot && h("p.remark", `${lot}: ${bid}`),
    operating?.must_buy &&
      operating.shortfall > 0 &&
      h("p.remark.bad", `A train must be bought, and ${operating.shortfall} is lacking.`),
    result && h("p.remark.good", `Won by ${result.winners.join(" and ")}`),
  ];
}

function turnControls(status, view) {
  const tapRun = () => {
    draft = draftFor(status.position);
    inTurn(showDraft);
  };
  const hints = !status.options.includes("no_hints");
  return [
    moveControls(status.choices, subjects, { play: choose, redraw: show }),
    status.step === "run" && button("Tap out my own run", tapRun),
    view.items && runItems(view),
    hints && ["track", "token"].includes(status.step) && button("Hint", () => inTurn(showHint)),
  ];
}

async function showDraft() {
  kept.set({ game: match.now.game, draft });
  const run = runOf(draft);
  const { report, view } = await call("check", {
    position: match.now.status.position,
    run,
    time_limit: 0,
  });
  showMap({ svg: view.svg, caption: caption(report.company, report.revenue ?? "illegal") });
  markHexes(draftMarks(draft, report));
  const submit = () => move({ action: run });
  showPanel(
    headline(
      "Your run",
      report.revenue ?? "–",
      ...(report.legal ? ["Legal", "good"] : ["Illegal", "bad"]),
    ),
    violationList(report),
    draftControls(draft, () => inTurn(showDraft)),
    h(
      "div.row",
      button("Run it", submit, { class: "primary", disabled: !report.legal }),
      button("Back", showTurn),
    ),
    view.items && runItems(view),
  );
}

async function showHint() {
  const advice = await call("advise", { game: match.now.game });
  const preview = async (chosen) => {
    if (chosen) await previewOption(advice, chosen);
    const build = button("Build this", () => follow(chosen), { class: "primary" });
    showPanel(
      h("div.bar", h("h2", `Hint: ${advice.base} without building`), button("Back", showTurn)),
      optionList(advice.options, chosen, preview, build),
    );
  };
  return preview(advice.options[0]);
}

async function follow({ consent, actions, tiles }) {
  const skip = !tiles && match.now.status.step === "track" ? ["pass"] : [];
  const owners = match.now.status.companies.filter(({ name }) => consent.includes(name));
  if (
    await agreed(
      owners.map((minor) => minor.president),
      actions.join(", "),
    )
  ) {
    move(...[...skip, ...actions].map((action) => ({ action })));
  }
}

function tools({ finished }) {
  const end = async () =>
    (await ask("End the game now and score it as it stands?", "All agree")) &&
    move({ action: "end agreed" });
  const file = facts.file?.writable && facts.file.name;
  return h(
    "section",
    h("p.note.name", `Every move is saved ${match.inFile ? `to ${file}` : "in this browser"}.`),
    h(
      "div.row",
      button("Save a copy", () => download("game.json", match.now.game)),
      button("New game", () => inTurn(showForm)),
      !finished && button("End the game", end),
      file &&
        !match.inFile &&
        button(`Back to ${file}`, () => inTurn(() => returnToFile().then(showTurn))),
    ),
  );
}
