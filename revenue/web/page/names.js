// The one place through which names and coordinates are shown and read. State and requests always
// hold the engine's own.

import { h } from "./dom.js";
import { colourOf, facts, isMinor } from "./facts.js";

/** As on a token. @param {string} name */
export const companyShort = (name) => name;

/** A hex's coordinate. @param {string} hex */
export const hexName = (hex) => hex;

/** A text of the engine, which may hold companies and coordinates. @param {string} text */
export const say = (text) => text;

/** What a player has typed, for the engine. @param {string} text */
export const read = (text) => text;

/** A map that is about to be shown. @template {Element} T @param {T} svg */
export const relabel = (svg) => svg;

/** Changes whenever the functions above do, so that the map is drawn again. */
export const naming = () => "ours";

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
