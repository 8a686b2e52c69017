// The one place through which names and coordinates are shown and read. State and requests always
// hold the engine's own, and its sentences come in the labels that the request names.

import { h } from "./dom.js";
import { colourOf, facts, isMinor } from "./facts.js";
import { labels } from "./labels.js";

/** As on a token. @param {string} name @returns {string} */
export const companyShort = (name) => (labels.box && facts.box.corporations[name]?.name) || name;

/** The coordinate of a hex, or of a city such as A10-1. @param {string} place */
export function hexName(place) {
  const [hex, ...city] = place.split("-");
  return [(labels.box && facts.box.hexes[hex]) || hex, ...city].join("-");
}

/** A map that is about to be shown. The engine draws its own in the right labels, but a sketch is
 * made of pieces in ours. @template {Element} T @param {T} svg */
export function relabel(svg) {
  if (!labels.box || !svg.querySelector(".sketch")) return svg;
  for (const mark of svg.querySelectorAll(".coordinates text")) {
    const [letters, was] = ["ABCDEFGHIJKLMNOPQRSTUV", mark.textContent ?? ""];
    mark.textContent = letters[Number(was) - 1] ?? String(letters.indexOf(was) + 1);
  }
  for (const letters of svg.querySelectorAll(".sketch > .pieces > circle + text")) {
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
