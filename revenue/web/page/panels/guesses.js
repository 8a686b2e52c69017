// Asks about the tiles that tracing had to guess, where the best run depends on them.

import { board } from "../core/board.js";
import { button, h, picture } from "../core/dom.js";
import { query } from "../core/engine.js";
import { listed, placeLabel, placeName } from "../core/names.js";
import { openSheet, waiting } from "../core/shell.js";
import { change, subject } from "../core/subject.js";
import { markHexes } from "../map/map.js";
import { guessesOn, upgradesOn } from "../map/tracing.js";
import { pickOn, pickTile, tileButton } from "./tile-picker.js";

const SECONDS = 2;

/**
 * What is in doubt, and why the total is not to be called proved; no `remark` if it may be.
 * While the player is `tracing`, more track is to come, so the colours are not asked about yet.
 * @typedef {Api.Guesses & {remark?: string, failure?: Content}} Doubts
 * @returns {Doubts}
 */
export function doubts(tracing = false) {
  const { position, guessed } = board;
  const [tiles, later] = [guessesOn(position, guessed), upgradesOn(position, guessed)];
  const upgrades = tracing ? [] : later;
  const remark = tracing && later.length ? "For the track traced so far" : undefined;
  const none = { guesses: [], unsure: [], remark };
  if (!position.company || !(tiles.length || upgrades.length)) return none;
  const answer = query("guesses", { position, tiles, upgrades, time_limit: SECONDS });
  if (!answer.value) {
    const failure = answer.error && waiting(answer, "");
    return { ...none, remark: "The traced tiles are not checked yet", failure };
  }
  const { guesses, unsure } = answer.value;
  if (guesses.length) return { guesses, unsure, remark: "Depends on a tile that was guessed" };
  return unsure.length ? { guesses, unsure, remark: "If these tiles match your table" } : none;
}

/** For the other views, which only point at the questions. */
export const doubtWarnings = () =>
  doubts().remark ? ["some traced tiles are still to be confirmed under Best run"] : [];

/** The questions, with their hexes marked on the map. @param {Doubts} open */
export function questions({ guesses, unsure, failure }) {
  mark([...guesses, ...unsure]);
  return [failure, guesses.map(whichTile), unsure.length > 0 && doTheyMatch(unsure)];
}

/** For the tracing panel, which has no room for the questions. @param {Doubts} open */
export function reminder({ guesses }) {
  if (!guesses.length) return null;
  mark(guesses);
  const names = guesses.map(({ hex }) => placeName(hex));
  const places = names.length > 2 ? `${names.length} places` : listed(names);
  const ask = () =>
    openSheet("Guessed tiles", () => {
      const open = doubts(true).guesses;
      return open.length ? open.map(whichTile) : null;
    });
  const check = button("Choose", ask, { class: "small primary" });
  return h("div.bar.caution", h("p", `The total depends on a guess at ${places}.`), check);
}

/** Before a game goes on from the board, in which every tile may come to matter. */
export function wholeMapQuestion() {
  const { position, guessed } = board;
  if (!guessesOn(position, guessed).length && !upgradesOn(position, guessed).length) return null;
  return [
    h("p", "Compare the map with your table first, and tap any hex that differs."),
    h("p.note", "A city or a town comes out a colour too early if a loose end was not drawn."),
    button("The map matches", () => confirm(Object.keys(guessed)), { class: "primary" }),
  ];
}

/** @param {{hex: string}[]} places */
const mark = (places) => markHexes(places.map(({ hex }) => ({ hex, kind: "guess", label: "?" })));

/** @param {string[]} hexes whose tiles are as the player has them */
function confirm(hexes) {
  const others = Object.entries(subject().guessed).filter(([hex]) => !hexes.includes(hex));
  change({ guessed: Object.fromEntries(others) });
}

/** @param {Api.Guess} guess */
function whichTile({ hex, choices }) {
  const tiles = choices.map(({ tile, svg, revenue }) => {
    const [lay, name] = [tile ?? undefined, tile ?? "Printed"];
    const pressed = lay === board.position.tiles[hex];
    return tileButton(name, () => (pressed ? confirm([hex]) : pickTile(hex, lay)), {
      svg,
      pressed,
      label: `${name} runs ${revenue} on ${placeName(hex)}`,
      note: h("b", `runs ${revenue}`),
    });
  });
  const asked = h("p", `Which of these lies on ${placeLabel(hex)}?`);
  return h("div.caution.guess", { key: hex }, asked, h("div.tiles", tiles));
}

/** @param {Api.Guesses["unsure"]} unsure */
function doTheyMatch(unsure) {
  const tiles = unsure.map(({ hex, svg }) =>
    button([picture(svg), placeName(hex)], () => pickOn(hex), {
      class: "tile",
      "aria-label": `Change the tile on ${placeName(hex)}`,
    }),
  );
  const agree = () => confirm(unsure.map(({ hex }) => hex));
  return h(
    "div.caution.guess",
    h(
      "div.bar",
      h("p", "Is the colour of each right? Tap one to change it."),
      button("They match", agree, { class: "small primary" }),
    ),
    h("div.tiles", tiles),
  );
}
