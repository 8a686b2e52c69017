// The one place through which names and coordinates are shown and read. State and requests always
// hold the engine's own.

import { h } from "./dom.js";
import { colourOf, facts, isMinor } from "./facts.js";
import { labels } from "./labels.js";

// As in revenue/board/labels.py. The engine puts the mark before a word that is a player's own.
const MARK = "\u2060";
const WRITTEN =
  /https?:\/\/\S+|(?<![\p{L}\p{N}_\u2060])(?:[A-Z]{2,4}|[A-N]\d{1,2})(?![\p{L}\p{N}])/gu;

/** As on a token. @param {string} name @returns {string} */
export const companyShort = (name) => (labels.box && facts.box.corporations[name]?.name) || name;

/** A hex's coordinate. @param {string} hex @returns {string} */
export const hexName = (hex) => (labels.box && facts.box.hexes[hex]) || hex;

/** A text of the engine, which may hold companies and coordinates. @param {string} text */
export function say(text) {
  if (!labels.box) return text;
  const inBox = (/** @type {string} */ word) =>
    word in facts.box.hexes ? hexName(word) : companyShort(word);
  return text.replace(WRITTEN, inBox).replaceAll(MARK, "");
}

/** A map that is about to be shown. The engine draws its own in the right labels, but a sketch is
 * made of pieces in ours. @template {Element} T @param {T} svg */
export function relabel(svg) {
  if (!labels.box || !svg.querySelector(".sketch")) return svg;
  for (const mark of svg.querySelectorAll(".coordinates text")) {
    const [letters, was] = ["ABCDEFGHIJKLMNOPQRSTUV", mark.textContent ?? ""];
    mark.textContent = letters[Number(was) - 1] ?? String(letters.indexOf(was) + 1);
  }
  for (const letters of svg.querySelectorAll(".sketch > circle + text")) {
    const disc = letters.previousElementSibling;
    const inks = Object.values(facts.box.corporations).find(
      ({ colour }) => colour === disc?.getAttribute("stroke"),
    );
    const solid = disc?.getAttribute("fill") === inks?.colour;
    if (inks) letters.setAttribute("fill", solid ? inks.ink_on : inks.ink_of);
  }
  return svg;
}

/** Changes whenever the functions above do, so that the map is drawn again. */
export const naming = () => (labels.box ? "box" : "ours");

/** @param {string} name */
export const companyName = (name) => (isMinor(name) ? `Minor ${name}` : companyShort(name));

/** @param {string} name */
export const companyTag = (name) =>
  h("span.tag", { "--colour": colourOf(name) }, companyShort(name));

/** @param {string} train */
export const trainName = (train) => (train === "P" ? "Pullman" : `${train}-train`);

/** @param {string} hex @returns {string} */
export const placeName = (hex) => facts.hexes[hex].name ?? hexName(hex);

/** @param {string} hex */
export const placeLabel = (hex) =>
  facts.hexes[hex].name ? `${placeName(hex)} (${hexName(hex)})` : hexName(hex);

/** "A, B and C". @param {string[]} words */
export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

const REQUEST_KEYS = /^((position|game|action|new|run|pins|routes|players|tiles|bots)\S*: )+/;
const RULE_CODES = /(^|; )[a-z]+(_[a-z]+)+: /g;

/** A message of the engine without the keys and codes that only a program needs.
 * @param {string} message */
export function plainly(message) {
  const [, company, hex] = message.match(/(?:companies\.(\w+)|tiles\.(\w+))\S*: /) ?? [];
  const rest = message.replace(/companies\S*: /, "").replace(REQUEST_KEYS, "");
  const subject = company ? companyName(company) : hex && placeLabel(hex);
  const text = say(rest.replace(RULE_CODES, "$1"));
  return subject ? `${subject}: ${text}` : capitalised(text);
}
