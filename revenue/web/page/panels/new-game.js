// The form that starts a game.

import { button, h, select } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { capitalised } from "../core/names.js";
import { chosenRules, rulesSelect } from "../core/rules.js";
import { fold } from "../core/shell.js";
import { slice } from "../core/store.js";
import { openButton } from "./opening.js";

export const newGame = slice("new-game", {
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
  return h("div.bar", name, kind);
}

/** @param {string} option */
function optionBox(option) {
  const checked = newGame.options.includes(option);
  const others = newGame.options.filter((other) => other !== option);
  const onchange = () => newGame.set({ options: checked ? others : [...others, option] });
  const box = h("input", { type: "checkbox", checked, onchange });
  return h("label", box, capitalised(option.replaceAll("_", " ")));
}

/** @param {(source: object, bots: (string | null)[]) => unknown} start @param {false | (() => void)} cancel */
export function newGameForm(start, cancel) {
  const seats = [...Array(facts.seats).keys()];
  const rules = chosenRules();
  const taken = seats.filter((seat) => newGame.names[seat]?.trim());
  const players = taken.map((seat) => newGame.names[seat].trim());
  const setup = { players, rules, options: newGame.options };
  const bots = taken.map((seat) => newGame.bots[seat] ?? null);
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    start({ new: setup }, bots);
  };
  return [
    h(
      "form.stack",
      { onsubmit },
      h("h2", "New game"),
      h("p.note", "Name the players in seating order. Leave spare seats empty."),
      seats.map(seatRow),
      h("label", "Rules", rulesSelect(rules)),
      fold("Options", false, facts.options.map(optionBox)),
      h(
        "div.row",
        h("button.primary", "Start the game"),
        cancel && button("Back to the game", cancel),
      ),
    ),
    h("p.note", "To go on with a saved game, open it and choose “Play on from here”."),
    h("div.row", openButton()),
    h("p.note", "To go on from a game on your table, set up its board in the Calculator."),
  ];
}
