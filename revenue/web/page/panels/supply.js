// The tiles that are left beside the board, and what each can become.

import { cells, h, picture, table } from "../core/dom.js";
import { query } from "../core/engine.js";
import { facts } from "../core/facts.js";
import { fold, waiting } from "../core/shell.js";

/** @param {Api.TileStock} stock */
function row({ tile, colour, left, total, upgrades }) {
  const drawn = Object.entries(facts.atlas.lays).find(([lay]) => lay.startsWith(`${tile}/`));
  const count = h(left > 0 ? "b" : "b.remark.bad", left);
  const name = [tile, h("small", colour)];
  return h(
    "tr",
    cells(drawn && picture(drawn[1].svg), name, [count, ` of ${total}`], upgrades.join(", ")),
  );
}

/** @param {Position} position */
export const tileSupply = (position) =>
  fold("Tiles left", false, () => {
    const answer = query("supply", { position });
    if (!answer.value) return waiting(answer, "Counting the tiles…");
    return h("div.supply", table(["", "Tile", "Left", "Can become"], answer.value.tiles.map(row)));
  });
