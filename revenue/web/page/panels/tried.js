// Tells the tiles and tokens of the what-ifs from those that really lie on the board.

import { query } from "../core/engine.js";
import { request, subject } from "../core/subject.js";
import { markChanges } from "../map/map.js";

/** @param {Now} now */
export function markTried({ position, line }) {
  if (!line.length) return;
  const real = subject().game
    ? query("subject", request({ ...subject(), whatIfs: [] })).value?.position
    : subject().position;
  if (real) markChanges("tried", real, position);
}
