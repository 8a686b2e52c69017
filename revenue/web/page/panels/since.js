// All that has happened since the last move made at this device: in words, and on the map.

import { h } from "../core/dom.js";
import { query } from "../core/engine.js";
import { playsHere } from "../core/served.js";
import { isLive } from "../core/subject.js";
import { markChanges } from "../map/map.js";
import { logLines } from "./table.js";

const RECENT_LINES = 4;

/** Without anything new, or without a seat, it is the end of the log. @param {Api.Moment} now */
export function sinceMyMove({ game, status, log }) {
  const seats = status.players.flatMap((_, seat) => (playsHere(seat) ? seat : []));
  const others = isLive() && seats.length > 0 && seats.length < status.players.length;
  const since = others ? query("since", { game, seats }).value : null;
  if (!since?.log.length)
    return !status.finished && h("section.note", logLines(log.slice(-RECENT_LINES)));
  markChanges("new", since.before, status.position);
  return h("section.note", h("h3", h("span.swatch.new"), " Since your move"), logLines(since.log));
}
