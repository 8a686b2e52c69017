// What the players have entered about their table, and the table that it makes with the board.

import { board } from "./board.js";
import { allCompanies, facts, isMinor } from "./facts.js";
import { slice } from "./store.js";

/**
 * Figures are kept as they were typed. Players are named by their line of the form.
 * @typedef {{name?: string, cash?: string, bankrupt?: boolean}} Player
 * @typedef {{cash?: string, price?: string, row?: string, pool?: string, treasury?: string, president?: string,
 *   shares?: Record<string, string>, fresh?: boolean, done?: boolean, lifted?: number}} Company
 */

const BLANK = {
  round: "OR 1",
  counted: "", // the number of the round
  turn: "", // one of `takersOfTurns`, or none at the start of the round
  bank: "",
  broken: false,
  priority: "",
  firstFive: "",
  poolTrains: "",
  /** @type {string[]} */
  options: [],
  /** @type {Record<string, Player>} */
  players: {},
  /** @type {Record<string, Company>} */
  companies: {},
};

export const entered = slice("table", BLANK, { keep: "browser" });

export const clear = () => entered.set(BLANK);

/** @param {string} line @param {Player} changes */
export function setPlayer(line, changes) {
  entered.set({
    players: { ...entered.players, [line]: { ...entered.players[line], ...changes } },
  });
}

/** @param {string} name @returns {Company} */
export const company = (name) => entered.companies[name] ?? {};

/** @param {string} name @param {Company} changes */
export function setCompany(name, changes) {
  entered.set({ companies: { ...entered.companies, [name]: { ...company(name), ...changes } } });
}

/** The lines of the form that have a name. */
export const seated = () => Object.keys(entered.players).filter((line) => nameOf(line));

/** @param {string | undefined} line */
export const nameOf = (line) => entered.players[line ?? ""]?.name?.trim() || undefined;

/** The companies with a token on the board. */
export const inPlay = () =>
  allCompanies().filter((name) => board.position.companies[name]?.tokens.length);

/** @returns {number[][]} */
export const chart = () => facts.charts[board.position.rules];

/** The rows of the chart, from 1, that have a price. @param {string | undefined} price */
export const rowsOf = (price) =>
  chart().flatMap((prices, index) => (prices.includes(Number(price)) ? [String(index + 1)] : []));

/** @param {string} name @param {string} line */
export const held = (name, line) => Number(company(name).shares?.[line] ?? 0);

/** The players who hold the most of a corporation. @param {string} name */
export function largest(name) {
  const most = Math.max(...seated().map((line) => held(name, line)));
  return seated().filter((line) => most > 0 && held(name, line) === most);
}

/** The engine reads a sum as it was typed. @param {string | undefined} text */
const sum = (text) => text?.trim() || undefined;

/** @param {string} name */
function companyOf(name) {
  const { cash, price, row = "", pool, treasury, president = "", fresh } = company(name);
  const basics = { name, cash: sum(cash), ...board.position.companies[name] };
  if (isMinor(name)) return { ...basics, president: nameOf(president) };
  return {
    ...basics,
    president: largest(name).includes(president) ? nameOf(president) : undefined,
    price: price ? Number(price) : undefined,
    row: rowsOf(price).includes(row) ? Number(row) : undefined,
    pool: Number(pool ?? 0),
    treasury: Number(treasury ?? 0),
    operated: !fresh,
  };
}

/** @param {string} line */
function playerOf(line) {
  const { cash, bankrupt } = entered.players[line];
  const corporations = inPlay().filter((name) => !isMinor(name) && held(name, line));
  const shares = Object.fromEntries(corporations.map((name) => [name, held(name, line)]));
  return { name: nameOf(line), cash: sum(cash), shares, bankrupt: Boolean(bankrupt) };
}

/** Those whose turn it can be in the round that is entered, as [value, name] pairs. */
export const takersOfTurns = () =>
  entered.round.startsWith("OR")
    ? inPlay().map((name) => [`company ${name}`, name])
    : seated().map((line) => [`player ${line}`, nameOf(line) ?? ""]);

/** The lines that have cash and no name. */
export const nameless = () =>
  Object.keys(entered.players).filter((line) => !nameOf(line) && sum(entered.players[line].cash));

/** The request for `api/table`. */
export function request() {
  const { round, counted, bank, broken, priority, firstFive, poolTrains, options } = entered;
  const { tiles, phase, rules } = board.position;
  const number = counted.trim();
  const stacked = inPlay().toSorted((a, b) => (company(b).lifted ?? 0) - (company(a).lifted ?? 0));
  const pooled = poolTrains.split(/[\s,;+]+/).filter(Boolean);
  const table = {
    format: "18eu-table",
    round:
      round.startsWith("OR") && number ? round.replace(" ", ` ${number}.`) : `${round} ${number}`,
    players: seated().map(playerOf),
    companies: stacked.map(companyOf),
    ...{ tiles, phase, rules, options, broken },
    bank: sum(bank),
    turn: takersOfTurns().find(([value]) => value === entered.turn)?.[1],
    priority: nameOf(priority),
    first_five: nameOf(firstFive),
    pool_trains: pooled.length ? pooled : undefined,
  };
  return { table, operated: inPlay().filter((name) => company(name).done) };
}
