// Heat maps: what a token in each city would add, and where track pays most.

import { cells, h, table, toggle } from "../core/dom.js";
import { query } from "../core/engine.js";
import { tokenHex } from "../core/facts.js";
import { placeLabel } from "../core/names.js";
import { waiting } from "../core/shell.js";
import { slice } from "../core/store.js";
import { showMap } from "../map/map.js";
import { moves, signed, trainList } from "./options.js";
import { caption } from "./run-view.js";

const KINDS = /** @type {const} */ ([
  ["track", "Where track pays"],
  ["tokens", "What a token adds"],
]);

const shown = slice("heat", { kind: /** @type {Api.HeatRequest["kind"]} */ ("track") });

/** @param {Api.HeatSpot} spot */
const isDashed = ({ tiles, obstacle }) => obstacle && Object.keys(tiles).length !== 1;

/** @param {Api.AdviseRequest} subject a `position` or a `game` */
export function heatView(subject) {
  const { kind } = shown;
  const answer = query("heat", { ...subject, kind, time_limit: 10 });
  const kinds = KINDS.map(([key, label]) =>
    toggle(label, key === kind, () => shown.set({ kind: key }), { class: "small" }),
  );
  const head = [h("div.row", kinds), waiting(answer, "Pricing every place…")];
  if (!answer.value) return head;
  const { svg, company, base, trains, optimal } = answer.value;
  showMap({ svg, caption: [caption(company, base), ` with ${trainList(trains)}`] });
  const spots = answer.value.spots.filter((spot) => spot.gain > 0);
  const rows = spots.map(({ place, gain, tiles, cost, obstacle }) => {
    const lays = Object.keys(tiles).length === 1 && tiles[place] ? tiles[place] : moves({ tiles });
    const remarks = [lays, cost > 0 && `costs ${cost}`, obstacle].filter(Boolean);
    const where = [placeLabel(tokenHex(place)), h("small", remarks.join(" · "))];
    return h("tr", cells(where, signed(gain)));
  });
  const dashed = kind === "track" ? "it takes two tiles" : "a token cannot go there now";
  return [
    head,
    rows.length ? table(["Place", "Gain"], rows) : h("p.note", "Nothing adds to its best run."),
    spots.some(isDashed) && h("p.note", `A dashed mark means that ${dashed}.`),
    !optimal && h("p.remark.doubt", "Time ran out, so these figures are not proved."),
  ];
}
