// The form that starts a game.

import { h, select } from "../core/dom.js";
import { facts, KEEP_SCORE } from "../core/facts.js";
import { capitalised } from "../core/names.js";
import { startGame } from "../core/open.js";
import { chosenRules, rulesSelect } from "../core/rules.js";
import { fold } from "../core/shell.js";
import { slice } from "../core/store.js";

const newGame = slice("new-game", {
  /** By seat. @type {Record<number, string>} */
  names: {},
  /** @type {Record<number, string | null>} */
  bots: {},
  /** @type {string[]} */
  options: [],
});

/** @param {number} seat @param {string | null | undefined} bot @param {(bot: string | null) => unknown} change */
export function seatSelect(seat, bot, change) {
  const bots = facts.bots.map((name) => [name, `Bot: ${name}`]);
  const options = [["", "Person"], ...bots];
  return select(`Seat ${seat + 1}`, options, bot ?? "", (value) => change(value || null));
}

/** @param {number} seat */
function seatRow(seat) {
  const rename = (/** @type {string} */ name) =>
    newGame.set({ names: { ...newGame.names, [seat]: name } });
  const name = h("input", {
    "aria-label": `Player ${seat + 1}`,
    placeholder: `Player ${seat + 1}`,
    value: newGame.names[seat],
    oninput: (/** @type {FieldEvent} */ { target }) => rename(target.value),
  });
  const kind = seatSelect(seat, newGame.bots[seat], (bot) => {
    newGame.set({ bots: { ...newGame.bots, [seat]: bot } });
    if (bot && !newGame.names[seat]) rename(`Bot ${seat + 1}`);
  });
  return h("div.bar", name, (!newGame.options.includes(KEEP_SCORE) || newGame.bots[seat]) && kind);
}

/** @param {string} option */
function optionBox(option) {
  const checked = newGame.options.includes(option);
  const others = newGame.options.filter((other) => other !== option);
  const onchange = () => newGame.set({ options: checked ? others : [...others, option] });
  const box = h("input", { type: "checkbox", checked, onchange });
  return h("label", box, capitalised(option.replaceAll("_", " ")));
}

/** Fill the form for one person and three bots. */
export function seatBots() {
  const bot = "sensible";
  const names = { 0: newGame.names[0] || "You", 1: "Bot 2", 2: "Bot 3", 3: "Bot 4" };
  newGame.set({ names, bots: { 1: bot, 2: bot, 3: bot }, options: withoutScore() });
}

const withoutScore = () => newGame.options.filter((option) => option !== KEEP_SCORE);

/** Fill the form for people at a real table. @param {boolean} keepsScore */
export function seatPeople(keepsScore) {
  const people = Object.entries(newGame.names).filter(([seat]) => !newGame.bots[Number(seat)]);
  const options = [...withoutScore(), ...(keepsScore ? [KEEP_SCORE] : [])];
  newGame.set({ names: Object.fromEntries(people), bots: {}, options });
}

export function newGameForm() {
  const seats = [...Array(facts.seats).keys()];
  const rules = chosenRules();
  const taken = seats.filter((seat) => newGame.names[seat]?.trim());
  const players = taken.map((seat) => newGame.names[seat].trim());
  const setup = { players, rules, options: newGame.options };
  const bots = taken.map((seat) => newGame.bots[seat] ?? null);
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    startGame({ new: setup }, bots);
  };
  return h(
    "form.stack",
    { onsubmit },
    h(
      "div.bar",
      h("p.note", "Name the players in seating order."),
      h("button.primary", "Start the game"),
    ),
    seats.map(seatRow),
    h("label", "Rules", rulesSelect(rules)),
    fold("Options", false, facts.options.map(optionBox)),
  );
}
