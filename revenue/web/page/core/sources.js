// Where the board came from, and whether its game has gone on since.

import { board, redo, replaceBoard, undo } from "./board.js";
import { button, h } from "./dom.js";
import { slice } from "./store.js";

const KEPT_GAMES = 8;

/** A game as the engine describes it, with the `name` that the player knows it by. A `live` one is
 * being played here; the others are files. One that is `followed`, on 18xx.games or by the server,
 * is the newest that there is. A served position counts as a game without a round.
 * @typedef {{name: string, about: Api.About, position: Position, live?: boolean, followed?: boolean}} Sighting */

const newest = slice("newest", { games: /** @type {Sighting[]} */ ([]) }, { keep: "browser" });

/** @param {Pick<Sighting, "about" | "live">} game */
const keyOf = ({ about, live }) => `${live ? "live" : "file"} ${about.id}`;

/** Moves may be undone on 18xx.games, so the site's own date counts first.
 * @param {Api.About} about @param {Api.About} other */
const isOlder = (about, other) =>
  (Number(about.updated) - Number(other.updated) || Number(about.moves) - Number(other.moves)) < 0;

/** Note that a game has been seen as it stands. @param {Sighting} sighting */
export function noteGame({ name, about, position, live, followed }) {
  const known = newest.games.find((game) => keyOf(game) === keyOf({ about, live }));
  if (known?.about.version === about.version || about.hints === false) return;
  if (known && !live && !followed && isOlder(about, known.about)) return;
  const others = newest.games.filter((game) => game !== known).slice(1 - KEPT_GAMES);
  newest.set({ games: [...others, { name, about, position, live }] });
}

/** Put a moment of a game on the board; without `where`, the game as it stands.
 * @param {Sighting} sighting @param {string} [where] */
export function takeBoard(sighting, where) {
  const { name, about, position } = sighting;
  const { version, moves } = about;
  replaceBoard(position, {
    name,
    where: where ?? lastMove(about),
    game: keyOf(sighting),
    version,
    moves,
  });
}

/** @param {Api.About} about */
const lastMove = ({ round, moves }) =>
  round && `${round}, ${moves ? `after move ${moves}` : "before any move"}`;

/** @param {Sighting} sighting */
const nameOf = ({ name, about }) => [name, lastMove(about)].filter(Boolean).join(", ");

/** The newest version of a game, if it is another than the one given.
 * @param {{game?: string, version?: string}} source */
function newerThan({ game, version }) {
  return newest.games.find((each) => keyOf(each) === game && each.about.version !== version);
}

function sourceText({ name, where, edited } = board.source) {
  return [name, where, edited ? "edited" : "not edited"].filter(Boolean).join(" · ");
}

/** The head of every panel that works on the board. A mode may have more to undo than the board.
 * @param {{undo?: () => void, redo?: () => void}} [own] */
export function boardBar(own = {}) {
  const newer = newerThan(board.source);
  const step = (/** @type {string} */ label, /** @type {(() => void) | undefined} */ run) =>
    button(label, () => run?.(), { class: "small", disabled: !run, "data-repeats": true });
  return [
    h(
      "div.bar.source",
      h("p.note", { id: "source" }, sourceText()),
      step("Undo", own.undo ?? (board.past.length ? undo : undefined)),
      step("Redo", own.redo ?? (board.future.length ? redo : undefined)),
    ),
    newer &&
      h(
        "div.bar.caution",
        h("p", `There is a newer version: ${nameOf(newer)}.`),
        button("Take its board", () => takeBoard(newer), { class: "small" }),
      ),
  ];
}
