// Asks about the tiles that tracing had to guess, where the best run depends on them.

import { board } from "../core/board.js";
import { button, h } from "../core/dom.js";
import { query } from "../core/engine.js";
import { listed, placeLabel, placeName } from "../core/names.js";
import { tileOf } from "../core/pieces.js";
import { openSheet } from "../core/shell.js";
import { isTrying } from "../core/subject.js";
import { markHexes } from "../map/map.js";
import { guessesOn } from "../map/tracing.js";
import { pickTile, tileButton } from "./tile-picker.js";

const SECONDS = 2;

/** The guesses on which the best run depends. They are marked on the map. */
export function openGuesses() {
  const { position, guessed } = board;
  const tiles = guessesOn(position, guessed);
  if (isTrying() || !position.company || !tiles.length) return [];
  const open = query("guesses", { position, tiles, time_limit: SECONDS }).value?.guesses ?? [];
  if (open.length) markHexes(open.map(({ hex }) => ({ hex, kind: "guess", label: "?" })));
  return open;
}

/** For a phone, where the questions may lie below the screen's edge. @param {Api.Guess[]} guesses */
export function guessReminder(guesses) {
  const places = listed(guesses.map(({ hex }) => placeName(hex)));
  const ask = () =>
    openSheet("Guessed tiles", () => {
      const open = openGuesses();
      return open.length ? open.map(guessQuestion) : null;
    });
  const check = button("Choose", ask, { class: "small primary" });
  return h("div.bar.caution", h("p", `The total depends on a guess at ${places}.`), check);
}

/** @param {Api.Guess} guess */
export function guessQuestion({ hex, choices }) {
  const tiles = choices.map(({ tile, svg, revenue }) =>
    tileButton(tile ?? "Printed", () => pickTile(hex, tile ?? undefined), {
      svg,
      pressed: (tile ?? undefined) === board.position.tiles[hex],
      label: `${tile ? tileOf(tile) : "Printed"} runs ${revenue}, ${tile ? `laid as ${tile}` : "with no tile"} on ${placeName(hex)}`,
      note: h("b", `runs ${revenue}`),
    }),
  );
  const asked = `Which of these lies on ${placeLabel(hex)}? The page had to guess, and the total depends on it.`;
  return h("div.caution.guess", { key: hex }, h("p", asked), h("div.tiles", tiles));
}
