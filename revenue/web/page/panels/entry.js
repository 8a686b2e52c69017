// Entering a board quickly: trace the track, drag the tokens to their cities, tap the trains.

import { board, edit } from "../core/board.js";
import { button, byId, h, shape, toggle } from "../core/dom.js";
import { allCompanies, colourOf, facts, isMinor } from "../core/facts.js";
import { isDrag, noFling, pointOf } from "../core/gestures.js";
import { labels } from "../core/labels.js";
import { companyName, companyShort, listed, placeLabel, placeName } from "../core/names.js";
import { cityMeant, switchToken } from "../core/pieces.js";
import { newBoard } from "../core/rules.js";
import { closeSheet, goTo, notify, scrollToTop } from "../core/shell.js";
import { slice } from "../core/store.js";
import { addBoard } from "../core/subject.js";
import { onBoard, outline, preview, showTools } from "../map/map.js";
import { hexAt } from "../map/places.js";
import { tileOn } from "../map/sketch.js";
import { courseOf, extended, trace } from "../map/tracing.js";
import {
  addTrains,
  chooseCompany,
  choosePhase,
  mergers,
  ownedTrains,
  removal,
  trainOffers,
} from "./companies.js";
import { reminder } from "./guesses.js";
import { pickTile, tileButton, tokenRows } from "./tile-picker.js";

const DROP_REACH = 95; // a token that lands this near a city's middle goes there

export const entry = slice("entry", {
  on: false,
  /** The company whose token a tap on a city places. @type {string | null} */
  inHand: null,
  /** The other tiles that fit the last line, which are offered for as long as the board is `at`.
   * @type {Record<string, string[]>} */
  doubts: {},
  at: 0,
});

/** The button on the map, and the pen while it is on. */
export function entryTools() {
  const switchOver = () => {
    closeSheet();
    entry.set({ on: !entry.on, inHand: null });
    scrollToTop();
  };
  const tool = toggle(entry.on ? "Done" : "Trace", entry.on, switchOver, {
    key: "trace",
    title: "Enter a board by tracing its track",
  });
  showTools(tool, entry.on ? pen : undefined);
}

/** @type {import("../map/map.js").Pen} */
function pen(start) {
  const first = hexAt(start);
  if (!first) return undefined; // a drag from the sea moves the map
  /** @type {import("../map/tracing.js").Line} */
  let line = { hexes: [first], start, tip: start };
  let [tiles, tilesFor] = [shape("g"), ""];
  return {
    draw(point) {
      line = extended(line, point);
      const course = courseOf(line);
      const key = JSON.stringify(course);
      if (key !== tilesFor) [tiles, tilesFor] = [newTiles(line), key];
      const points = [
        ...(course.before ? [start] : []),
        ...course.hexes.map((hex) => facts.hexes[hex]),
        point,
      ];
      preview([
        tiles,
        shape("polyline", { points: points.map(({ x, y }) => `${x},${y}`).join(" ") }),
      ]);
    },
    cancel: () => preview(null),
    end() {
      const before = board.position;
      let outcome = { doubts: {}, blocked: /** @type {string[]} */ ([]) };
      edit(
        (position, guessed) => {
          outcome = trace(position, guessed, line);
        },
        { startsPhase: true },
      );
      preview(board.position !== before && tiles);
      closeSheet();
      entry.set({ inHand: null, doubts: outcome.doubts, at: board.changedAt });
      const blocked = listed(outcome.blocked.map(placeLabel));
      if (blocked) notify(`No tile carries that line on ${blocked}.`);
    },
  };
}

/** @param {import("../map/tracing.js").Line} line */
function newTiles(line) {
  const position = structuredClone(board.position);
  trace(position, { ...board.guessed }, line);
  const laid = Object.entries(position.tiles).filter(
    ([hex, lay]) => board.position.tiles[hex] !== lay,
  );
  return shape(
    "g",
    {},
    laid.map(([hex, lay]) => tileOn(hex, lay)),
  );
}

/** @param {string} name @param {string} hex @param {Point} point @param {boolean} mayLift */
function putToken(name, hex, point, mayLift) {
  edit((position) => {
    const city = cityMeant(position, hex, name, point);
    if (city && (mayLift || !city.holders.includes(name))) switchToken(position, city, name);
    position.company = name;
  });
}

/** True if the tap was for the token in hand. @param {string} hex @param {Point} [at] */
export function tapWithToken(hex, at) {
  if (!entry.on || !entry.inHand || facts.hexes[hex].kind !== "city") return false;
  closeSheet();
  putToken(entry.inHand, hex, at ?? facts.hexes[hex], true);
  return true;
}

/** The city under a point of the screen. @param {Point} point */
function cityUnder(point) {
  const { left, right, top, bottom } = byId("map").getBoundingClientRect();
  if (point.x < left || point.x > right || point.y < top || point.y > bottom) return undefined;
  const cities = Object.keys(facts.hexes).filter((hex) => facts.hexes[hex].kind === "city");
  return hexAt(onBoard(point), cities, DROP_REACH);
}

let dragged = false; // whether the press that is ending has moved, so that it is no tap

/** @param {string} name @param {PointerEvent} press */
function dragToken(name, press) {
  const ghost = h("div.ghost", { "--colour": colourOf(name) }, companyShort(name));
  const ended = new AbortController();
  dragged = false;
  /** @param {PointerEvent} event */
  const follow = (event) => {
    if (event.pointerId !== press.pointerId) return;
    const point = pointOf(event);
    dragged ||= isDrag(pointOf(press), point);
    const hex = dragged ? cityUnder(point) : undefined;
    if (event.type === "pointermove") {
      if (dragged) document.body.append(ghost);
      ghost.style.translate = `${point.x}px ${point.y}px`;
      return preview(hex && outline(hex, { class: "landing" }));
    }
    ended.abort();
    ghost.remove();
    preview(null);
    if (!hex || event.type === "pointercancel") return;
    putToken(name, hex, onBoard(point), false);
    entry.set({ inHand: null });
  };
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
    addEventListener(type, follow, { signal: ended.signal });
  }
}

/** @param {string} name */
function takeInHand(name) {
  const again = entry.inHand === name;
  chooseCompany(name);
  const placed = isMinor(name) && board.position.companies[name].tokens.length > 0;
  entry.set({ inHand: again || placed ? null : name, doubts: {} });
}

/** Begin a bare board, with the pen in hand. */
export function traceAfresh() {
  addBoard(newBoard("empty"), { name: "Your board" });
  entry.set({ on: true, inHand: null });
  goTo("run");
}

/** @param {import("./guesses.js").Doubts} open */
export function entryPanel(open) {
  const { company, phase } = board.position;
  const doubts = entry.at === board.changedAt ? Object.entries(entry.doubts) : [];
  const describe = (/** @type {string} */ name) => ({
    pressed: name === company,
    onclick: (/** @type {MouseEvent} */ event) => (dragged && event.detail) || takeInHand(name),
    onpointerdown: (/** @type {PointerEvent} */ event) => dragToken(name, event),
    ontouchmove: (/** @type {Event} */ event) => dragged && noFling(event),
    "aria-label": companyName(name),
    "data-in-hand": name === entry.inHand,
  });
  const phases = facts.phases.map((name) =>
    toggle(name, name === phase, () => choosePhase(name), { "aria-label": `Phase ${name}` }),
  );
  return h(
    "div.entry",
    reminder(open) ?? h("p.how", nextStep(board.position)),
    tokenRows(describe, otherNames()),
    labelled("Phase", h("div.segments", phases)),
    doubts.length ? doubts.map(otherTiles) : company && trainsOf(company),
    company && isMinor(company) && mergers(company),
    h(
      "div.bar",
      h("small", "Two fingers, or a drag from the sea, move the map. Tap a hex to pick its tile."),
      button("Empty map", traceAfresh, { class: "small" }),
    ),
  );
}

/** @param {string} label @param {Content} control */
const labelled = (label, control) => h("div.labelled", h("span.note", label), control);

/** The box and 18xx.games name the corporations differently. */
function otherNames() {
  const first = allCompanies().find((name) => !isMinor(name)) ?? "";
  const other = labels.box ? first : facts.box.corporations[first].name;
  return button(`${other}…`, () => labels.set({ box: !labels.box }), {
    class: "other-names",
    title: `Use the names of ${labels.box ? "18xx.games" : "the box"}`,
  });
}

/** @param {Position} position */
function nextStep({ tiles, company, companies }) {
  if (entry.inHand)
    return `Tap a city to put ${companyName(entry.inHand)}'s token there, or to take it off.`;
  if (!Object.keys(tiles).length) {
    const ends = h("b", "Draw the short loose ends too");
    return ["Tap the phase, then drag along each line of track. ", ends, ", up to the hex's edge."];
  }
  if (!company)
    return "When the track is drawn, tap each minor that is in play, and drag each corporation to its cities.";
  if (!companies[company].trains.length)
    return ["Tap the trains of ", h("b", companyName(company)), ", or go on to the next company."];
  return ["Add the other tokens, as they may block a city. Then press ", h("b", "Done"), "."];
}

/** @param {[string, string[]]} doubt */
function otherTiles([hex, lays]) {
  const tiles = lays.map((lay) => {
    const take = () => {
      pickTile(hex, lay);
      entry.set({ at: board.changedAt });
    };
    const label = `Tile ${lay} on ${placeName(hex)}`;
    return tileButton(lay, take, { pressed: board.position.tiles[hex] === lay, label });
  });
  return h("div.doubt", { key: hex }, h("span.note", placeName(hex)), h("div.tiles", tiles));
}

/** @param {string} company */
function trainsOf(company) {
  const owned = ownedTrains(company);
  const running = facts.stages[board.position.phase].trains;
  const pairs = running.flatMap((first, index) =>
    first === "P" ? [] : running.slice(index).map((second) => [first, second]),
  );
  const offers = pairs.map((pair) =>
    button(pair.join("+"), () => addTrains(company, pair), {
      class: "small",
      "aria-label": `Add the trains ${pair.join("+")}`,
    }),
  );
  const [label, row] =
    owned.length || isMinor(company) ? ["Has", [owned, removal(company)]] : ["Pairs", offers];
  return [
    labelled("Trains", trainOffers(company, { startsPhase: true })),
    labelled(label, h("div.row.owned", row)),
  ];
}
