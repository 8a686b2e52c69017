// The game's names and places, as the server gives them.

import { call } from "./api.js";
import { h } from "./dom.js";

export const facts = {};

export async function loadFacts() {
  Object.assign(facts, await call("start"));
}

const companyFacts = (name) => facts.companies.find((company) => company.name === name);

export const isMinor = (name) => companyFacts(name).minor;
export const companyName = (name) => (isMinor(name) ? `Minor ${name}` : name);
export const colourOf = (name) => companyFacts(name).colour;
export const companyTag = (name) => h("span.tag", { "--colour": colourOf(name) }, name);
export const trainName = (train) => (train === "P" ? "Pullman" : `${train}-train`);
export const placeName = (hex) => facts.hexes[hex].name ?? hex;
export const placeLabel = (hex) => (facts.hexes[hex].name ? `${placeName(hex)} (${hex})` : hex);
export const tokenHex = (token) => token.split("-")[0];
