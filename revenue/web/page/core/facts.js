// The game's names, places and pictures, as `api/start` gives them. They never change.

import { labels } from "./labels.js";

export const facts = /** @type {Api.Facts} */ ({});

/** The option with which the page is the banker of a real table. */
export const KEEP_SCORE = "keep_score";

/** @param {string} name */
export const companyFacts = (name) => facts.companies.find((company) => company.name === name);

/** @param {string} name @returns {boolean} */
export const isMinor = (name) => Boolean(companyFacts(name)?.minor);

/** @param {string} name @returns {string} */
export const colourOf = (name) =>
  ((labels.box && facts.box.corporations[name]) || companyFacts(name))?.colour ?? "";

/** In the order of the engine: the minors, then the corporations. @returns {string[]} */
export const allCompanies = () => facts.companies.map(({ name }) => name);

/** @param {string} token */
export const tokenHex = (token) => token.split("-")[0];
