// The sheet for one hex: every tile that fits it, and its cities' tokens.

import { call } from "./api.js";
import { board, entryOf } from "./board.js";
import { button, h, picture, toggle } from "./dom.js";
import { colourOf, companyName, facts, placeLabel } from "./facts.js";
import { selectHex } from "./map.js";
import { closeSheet, showSheet } from "./shell.js";

const TOKENS = "tokens";
const BEARINGS = [
  "east",
  "south-east",
  "south",
  "south-west",
  "west",
  "north-west",
  "north",
  "north-east",
];
let lastColour;

export function tileButton({ tile, svg }, onclick, pressed = false) {
  const content = [picture(svg), tile.split("/")[0]];
  return toggle(content, pressed, onclick, { class: "tile", "aria-label": `Tile ${tile}` });
}

/** Which of a hex's cities this is, such as "north". */
function bearing(hex, { x, y }) {
  const angle = Math.atan2(y - facts.hexes[hex].y, x - facts.hexes[hex].x);
  return BEARINGS.at(Math.round((angle / Math.PI) * 4));
}

export const cityName = (hex, city) => `${bearing(hex, city)} city`;

/** `actions.lay(tile)` and `actions.edit(alter)` change the board. */
export async function pickOn(hex, actions, { afterTile = false, tab } = {}) {
  const offer = await call("hex", { position: board.position, hex });
  const room = offer.cities.some((city) => city.holders.length < city.slots);
  if (!offer.tiles.length || (afterTile && !room)) return closeSheet();
  const colours = [...new Set(offer.tiles.map((tile) => tile.colour))];
  const next = offer.tiles.find((tile) => tile.next)?.colour;
  const blank = !(hex in board.position.tiles);
  // Whoever copies a board tends to lay one colour after another.
  const likely = blank && colours.includes(lastColour) ? lastColour : next;
  draw(offer, colours, afterTile ? TOKENS : (tab ?? likely ?? colours.at(-1)), actions);
  selectHex(hex);
}

function draw(offer, colours, tab, actions) {
  const names = offer.cities.length ? [...colours, TOKENS] : colours;
  const tabs = names.map((name) =>
    toggle(name, name === tab, () => draw(offer, colours, name, actions), { class: name }),
  );
  const content = tab === TOKENS ? tokenChoices(offer, actions) : tileChoices(offer, tab, actions);
  showSheet(placeLabel(offer.hex), h("div.segments.tabs", tabs), content);
}

function tileChoices({ hex, tiles }, colour, actions) {
  const laid = board.position.tiles[hex];
  const lay = (tile) => () => {
    lastColour = colour;
    actions.lay(tile);
  };
  const shown = tiles.filter((tile) => tile.colour === colour);
  return [
    h(
      "div.tiles",
      shown.map((choice) => tileButton(choice, lay(choice.tile), choice.tile === laid)),
    ),
    laid && button("Remove the tile", () => actions.lay(null)),
  ];
}

function tokenChoices({ hex, cities }, actions) {
  const playing = ({ name }) => name in board.position.companies;
  const companies = facts.companies.toSorted((a, b) => playing(b) - playing(a));
  return cities.map((city) => {
    const tokens = companies.map(({ name }) =>
      toggle(name, city.holders.includes(name), () => actions.edit(switchToken(city, name)), {
        class: "token",
        "--colour": colourOf(name),
        "aria-label": `${companyName(name)} token in ${city.token}`,
      }),
    );
    const title = cities.length > 1 && h("h3", `The ${cityName(hex, city)}`);
    return [title, h("div.row", tokens)];
  });
}

/** Take a company's token out of a city, or put it in; in a full city it takes another's place. */
function switchToken({ token, slots }, name) {
  return (position) => {
    const holders = Object.values(position.companies).filter((c) => c.tokens.includes(token));
    const own = entryOf(position, name);
    const leaving = holders.includes(own) ? own : holders[slots - 1];
    if (leaving) leaving.tokens = leaving.tokens.filter((other) => other !== token);
    if (leaving !== own) own.tokens.push(token);
    position.company ??= name;
  };
}
