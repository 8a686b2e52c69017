// The sheet for one hex: every tile that fits it, and its cities' tokens.

import { board, put } from "../core/board.js";
import { button, h, picture, toggle } from "../core/dom.js";
import { allCompanies, colourOf, facts, isMinor } from "../core/facts.js";
import { foresee } from "../core/foresight.js";
import { companyName, companyShort, hexName, placeLabel } from "../core/names.js";
import {
  citiesOn,
  hasRoom,
  joins,
  layTile,
  sidesOf,
  switchToken,
  tileColour,
  tileOf,
  tilesLeft,
} from "../core/pieces.js";
import { closeSheet, openSheet } from "../core/shell.js";
import { slice } from "../core/store.js";
import { isTrying } from "../core/subject.js";
import { selectHex } from "../map/map.js";

const TOKENS = "tokens";
const LEGAL = "legal";
const BEARINGS = "east south-east south south-west west north-west north north-east".split(" ");

const picker = slice("picker", { lastColour: "" });

/** @param {string} lay @param {() => unknown} onclick
 * @param {{svg?: string, pressed?: boolean, label?: string, note?: Content,
 *   onpointerenter?: () => void}} [options] */
export function tileButton(
  lay,
  onclick,
  { svg, pressed = false, label = `Tile ${lay}`, note, onpointerenter } = {},
) {
  const content = [picture(svg ?? facts.atlas.lays[lay].svg), lay, note && [" ", note]];
  return toggle(content, pressed, onclick, { class: "tile", "aria-label": label, onpointerenter });
}

/** Which of a hex's cities this is, such as "north city". @param {string} hex @param {Point} city */
export function cityName(hex, { x, y }) {
  const angle = Math.atan2(y - facts.hexes[hex].y, x - facts.hexes[hex].x);
  return `${BEARINGS.at(Math.round((angle / Math.PI) * 4))} city`;
}

/** @param {string} hex @returns {string[]} */
const coloursOn = (hex) => [...new Set(facts.hexes[hex].lays.map(tileColour))];

/** The tiles that the game allows there now. @param {string} hex */
const legalOn = (hex) =>
  board.moment?.status.choices.flatMap((choice) => (choice.hex === hex && choice.tile) || []) ?? [];

/** @param {string} hex */
export function pickOn(hex) {
  const [colours, laid] = [coloursOn(hex), board.position.tiles[hex]];
  if (!colours.length) return closeSheet();
  if (legalOn(hex).length) return openTab(hex, LEGAL);
  // Whoever copies a board tends to lay one colour after another.
  const again = colours.includes(picker.lastColour) ? picker.lastColour : colours[0];
  openTab(hex, laid ? (colours[colours.indexOf(tileColour(laid)) + 1] ?? tileColour(laid)) : again);
}

/** @param {string} hex @param {string} tab */
function openTab(hex, tab) {
  const names = [
    ...(legalOn(hex).length ? [LEGAL] : []),
    ...coloursOn(hex),
    ...(facts.hexes[hex].kind === "city" ? [TOKENS] : []),
  ];
  openSheet(placeLabel(hex), () => {
    selectHex(hex);
    const tabs = names.map((name) =>
      toggle(name, name === tab, () => openTab(hex, name), { class: name }),
    );
    return [
      h("div.segments.tabs", tabs),
      tab === TOKENS ? tokenChoices(hex) : tileChoices(hex, tab),
    ];
  });
}

/** @param {string} hex @param {string} [lay] @returns {Parameters<typeof foresee>} */
const laying = (hex, lay) => [
  [lay ? { kind: "lay", hex, tile: lay } : { kind: "remove-tile", hex }],
  (position, guessed) => {
    layTile(position, hex, lay);
    delete guessed[hex];
  },
];

/** @param {string} hex @param {string} [lay] */
export function pickTile(hex, lay) {
  put(...laying(hex, lay));
}

/** @param {string} hex @param {string} colour */
function tileChoices(hex, colour) {
  const { position } = board;
  const laid = position.tiles[hex];
  /** @param {string} [lay] */
  const take = (lay) => () => {
    picker.set({ lastColour: colour });
    pickTile(hex, lay);
    if (lay && !isTrying() && citiesOn(board.position, hex).some(hasRoom)) openTab(hex, TOKENS);
    else closeSheet();
  };
  const lays =
    colour === LEGAL
      ? legalOn(hex)
      : facts.hexes[hex].lays.filter((lay) => tileColour(lay) === colour);
  // An upgrade keeps the track that lies there.
  const lost = (/** @type {string} */ lay) =>
    sidesOf(hex, laid).some((side) => !sidesOf(hex, lay).includes(side));
  const score = (/** @type {string} */ lay) => joins(position, hex, lay) - (lost(lay) ? 100 : 0);
  const sorted = lays.toSorted((a, b) => score(b) - score(a));
  const rows = [...new Set(sorted.map(tileOf))].map((tile) => {
    const turns = sorted.filter((lay) => tileOf(lay) === tile);
    const buttons = turns.map((lay) =>
      tileButton(lay, take(lay), {
        pressed: lay === laid,
        onpointerenter: () => foresee(...laying(hex, lay)),
      }),
    );
    return h("div.stock", { key: tile }, stock(position, turns[0]), h("div.tiles", buttons));
  });
  return [rows, laid && button("Remove the tile", take())];
}

/** How many of a tile are left, and what it can become. @param {Position} position @param {string} lay */
function stock(position, lay) {
  const [{ count, upgrades }, left] = [facts.atlas.lays[lay], tilesLeft(position, lay)];
  const supply =
    left > 0 ? `${left} of ${count} left` : h("span.remark.bad", `none of ${count} left`);
  const future = upgrades.length ? `becomes ${upgrades.join(" or ")}` : "has no upgrade";
  return h("p.note", h("b", `Tile ${tileOf(lay)}`), ": ", supply, `; ${future}`);
}

/** Every company's token, always in the same places.
 * @param {(name: string) => {pressed: boolean, onclick: (event: MouseEvent) => unknown}} describe
 * @param {Content} [last] fills the place that is left over */
export function tokenRows(describe, last) {
  const tokens = (/** @type {boolean} */ minors) =>
    allCompanies()
      .filter((name) => isMinor(name) === minors)
      .map((name) => {
        const { pressed, onclick, ...attributes } = describe(name);
        const look = name in board.position.companies ? "token" : "token absent";
        return toggle(companyShort(name), pressed, onclick, {
          class: look,
          "--colour": colourOf(name),
          ...attributes,
        });
      });
  return h("div.token-rows", tokens(false), tokens(true), last);
}

/** A corporation's token that takes the place of a minor's is a merger.
 * @param {import("../core/pieces.js").City} city @param {string} company */
function pickToken(city, company) {
  const { holders, token } = city;
  const leaving = holders.includes(company) ? company : !hasRoom(city) && holders.at(-1);
  if (isTrying()) closeSheet();
  if (leaving && isMinor(leaving) && !isMinor(company))
    return put([{ kind: "merge", minor: leaving, corporation: company }]);
  const whatIfs = [
    ...(leaving ? [{ kind: "remove-token", company: leaving, city: token }] : []),
    ...(leaving === company ? [] : [{ kind: "token", company, city: token }]),
  ];
  return put(whatIfs, (position) => switchToken(position, city, company));
}

/** @param {string} hex */
function tokenChoices(hex) {
  const cities = citiesOn(board.position, hex);
  return cities.map((city) => [
    cities.length > 1 && h("h3", `The ${cityName(hex, city.slots[0])}`),
    tokenRows((name) => ({
      pressed: city.holders.includes(name),
      onclick: () => pickToken(city, name),
      "aria-label": `${companyName(name)} token in ${hexName(city.token)}`,
    })),
  ]);
}
