// The map at the table: a tile is tapped or drawn, and a token is tapped.

import { button, h, shape } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { companyName, placeLabel } from "../core/names.js";
import { sidesOf } from "../core/pieces.js";
import { notify, openSheet } from "../core/shell.js";
import { preview, selectHex } from "../map/map.js";
import { hexAt } from "../map/places.js";
import { extended, passesOf, within } from "../map/tracing.js";
import { onMap, tokenLabel } from "../panels/moves.js";
import { tileButton } from "../panels/tile-picker.js";
import { correctHex } from "./corrections.js";
import { enter, entries, shownTurn, takeOut } from "./entered.js";

/** @param {string} hex */
const offersOn = (hex) =>
  shownTurn()?.offers.filter((offer) => onMap(offer) && offer.hex === hex) ?? [];

/** @param {Api.Choice} offer */
const build = ({ text, tile, hex }) => enter(text, tile && hex);

/** The sheet of one hex. @param {string} hex @param {Api.Choice[]} [drawn] the lays that fit a line */
export function buildOn(hex, drawn) {
  openSheet(placeLabel(hex), () => {
    const turn = shownTurn();
    if (!turn) return null;
    selectHex(hex);
    const offers = drawn ?? offersOn(hex);
    const [tiles, tokens] = [offers.filter(({ tile }) => tile), offers.filter(({ tile }) => !tile)];
    const laid = entries().findIndex(({ slot }) => slot === hex);
    const nothing = `${companyName(turn.position.company ?? "")} can build nothing here now.`;
    return [
      tokens.map((offer) =>
        button(tokenLabel(hex, offer), () => build(offer), { class: "primary" }),
      ),
      Boolean(tiles[0]?.cost) && h("p.note", `A tile here costs ${tiles[0].cost}.`),
      h(
        "div.tiles",
        tiles.map((offer) => tileButton(offer.tile ?? "", () => build(offer))),
      ),
      laid >= 0
        ? button("Take this tile back", () => takeOut(laid))
        : [
            !offers.length && h("p.note", nothing),
            button("Correct this hex…", () => correctHex(hex)),
          ],
    ];
  });
}

/** A line that starts on or beside a hex that can be built on is track. Any other moves the map.
 * @type {import("../map/map.js").Pen} */
export function pen(start) {
  const first = hexAt(start);
  const near = first ? [first, ...facts.hexes[first].around] : [];
  if (!first || !near.some((hex) => hex && offersOn(hex).some(({ tile }) => tile)))
    return undefined;
  /** @type {import("../map/tracing.js").Line} */
  let line = { hexes: [first], start, tip: start };
  return {
    draw(point) {
      line = extended(line, point);
      const points = [start, ...line.hexes.slice(1).map((hex) => facts.hexes[hex]), point];
      preview(shape("polyline", { points: points.map(({ x, y }) => `${x},${y}`).join(" ") }));
    },
    cancel: () => preview(null),
    end() {
      preview(null);
      layAlong(line);
    },
  };
}

/** Lay a tile on the first hex to which the line adds track. @param {import("../map/tracing.js").Line} line */
function layAlong(line) {
  for (const [hex, passes] of passesOf(line)) {
    const sides = passes.flat();
    if (within(sides, sidesOf(hex, shownTurn()?.position.tiles[hex]))) continue;
    const lays = offersOn(hex).filter(({ tile }) => tile && within(sides, sidesOf(hex, tile)));
    if (lays.length) return lays.length > 1 ? buildOn(hex, lays) : build(lays[0]);
  }
  notify("No tile that can be laid now has that track.");
}
