// The form that starts a game.

import { button, h, select } from "./dom.js";
import { facts } from "./facts.js";
import { openButton } from "./files.js";

export function seatSelect(seat, bot, change) {
  const options = [["", "Person"], ...facts.bots.map((name) => [name, `Bot: ${name}`])];
  return select(`Seat ${seat + 1}`, options, bot ?? "", (value) => change(value || null));
}

/** `start(setup, bots)` gets the form's content; `cancel` may be missing. */
export function newGameForm(start, cancel) {
  const seats = Array.from({ length: facts.seats }, (_, seat) => {
    const entry = { bot: null };
    entry.name = h("input", {
      "aria-label": `Player ${seat + 1}`,
      placeholder: `Player ${seat + 1}`,
    });
    entry.kind = seatSelect(seat, null, (bot) => {
      entry.bot = bot;
      if (bot) entry.name.value ||= `Bot ${seat + 1}`;
    });
    return entry;
  });
  const rules = select(
    "Rules",
    facts.rules.map((name) => [name, name]),
    facts.rules[0],
    () => {},
  );
  const boxes = facts.options.map((value) => h("input", { type: "checkbox", value }));
  const onsubmit = (event) => {
    event.preventDefault();
    const taken = seats.filter((seat) => seat.name.value.trim());
    const players = taken.map((seat) => seat.name.value.trim());
    const options = boxes.filter((box) => box.checked).map((box) => box.value);
    start(
      { players, rules: rules.value, options },
      taken.map((seat) => seat.bot),
    );
  };
  return h(
    "form.stack",
    { onsubmit },
    h("h2", "New game"),
    h("p.note", "Name the players in seating order. Leave spare seats empty."),
    seats.map((seat) => h("div.bar", seat.name, seat.kind)),
    h(
      "details",
      h("summary", "Rules and options"),
      h("label", "Rules", rules),
      boxes.map((box) => h("label", box, box.value.replaceAll("_", " "))),
    ),
    h(
      "div.row",
      h("button.primary", "Start the game"),
      cancel && button("Back to the game", cancel),
    ),
    h("p.note", "To go on with a saved game, open it and choose “Play on from here”."),
    openButton(),
  );
}
