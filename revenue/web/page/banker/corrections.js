// The sheets that correct what is on the table. Each writes a `set` move, which the engine judges.

import { board } from "../core/board.js";
import { button, h, toggle } from "../core/dom.js";
import { facts, isMinor } from "../core/facts.js";
import { companyName, companyShort, hexName, placeLabel } from "../core/names.js";
import { citiesOn, joins, tileColour } from "../core/pieces.js";
import { openSheet } from "../core/shell.js";
import { selectHex } from "../map/map.js";
import { cityName, tileButton, tokenRows } from "../panels/tile-picker.js";
import { moveAside } from "./entered.js";

const NO_MONEY = "No money moves with this. If it was paid for, correct the cash as well.";
const TOKENS = "tokens";

/** @param {string[]} lines */
export const correct = (...lines) => moveAside(`set ${lines.join("; ")}`);

/** A player's name, as a line of a table has it. @param {string} name */
export const quoted = (name) => JSON.stringify(name);

/** @param {string} name */
const lineOf = (name) => (isMinor(name) ? `minor ${name}` : name);

/** A field and its button. A number gets the phone's number keys.
 * @param {string} label @param {string | number} value @param {(text: string) => unknown} submit */
export function figureForm(label, value, submit, verb = "Correct") {
  /** @param {FormEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit(event.target.figure.value.trim());
  };
  const field = h("input", {
    name: "figure",
    value: String(value),
    inputmode: typeof value === "number" && "numeric",
    autocomplete: "off",
    onfocus: (/** @type {FieldEvent} */ { target }) => target.select(),
  });
  return h(
    "form.bar",
    { onsubmit, key: label },
    h("label", label, field),
    h("button.primary", verb),
  );
}

/** @param {string} title @param {string} label @param {string | number} value
 * @param {(text: string) => string} line @param {() => Content} more */
function correctFigure(title, label, value, line, more) {
  openSheet(title, () => [figureForm(label, value, (text) => correct(line(text))), more()]);
}

/** Buttons that each make one correction. @param {string} title @param {string[][]} ways [words, line] pairs */
function choices(title, ways) {
  const buttons = ways.map(([words, line]) => button(words, () => correct(line)));
  return (
    ways.length > 0 &&
    h("div.group", { role: "group", "aria-label": title }, h("h3", title), h("div.row", buttons))
  );
}

/** @param {Api.Player | Api.Company} holder */
export function correctCash(holder) {
  const { name, cash } = holder;
  const [title, line] =
    "kind" in holder ? [companyName(name), lineOf(name)] : [name, `player ${quoted(name)}`];
  const note = () => h("p.note", "The bank takes up the difference.");
  correctFigure(`Cash of ${title}`, "Cash", cash, (sum) => `${line}: cash ${sum}`, note);
}

/** @param {Api.Company} company */
export function correctPrice({ name, price = 0, cell = [0] }) {
  const rows = board.moment?.status.market.flatMap((prices, row) =>
    prices.includes(price) && row !== cell[0]
      ? [[`Row ${row + 1}`, `${name}: price ${price} row ${row + 1}`]]
      : [],
  );
  const others = () => choices(`Or ${price} in another row than ${cell[0] + 1}`, rows ?? []);
  const line = (/** @type {string} */ text) => `${name}: price ${text}`;
  correctFigure(`Price of ${companyName(name)}`, "Price", price, line, others);
}

/** @param {Api.Company} company */
export function correctTrains({ name, trains }) {
  const line = (/** @type {string} */ text) => `${lineOf(name)}: trains ${text || "none"}`;
  const note = () => h("p.note", `All its trains, as in 5 P. ${NO_MONEY}`);
  correctFigure(`Trains of ${companyName(name)}`, "Trains", trains.join(" "), line, note);
}

/** @param {Api.Status} status */
export function correctPoolTrains({ trains }) {
  const pooled = trains.flatMap(({ train, pool }) => Array(pool).fill(train)).join(" ");
  const line = (/** @type {string} */ text) => `pool trains: ${text || "none"}`;
  const note = () => h("p.note", "The bank has the trains that no company and no pool has.");
  correctFigure("Trains in the pool", "Trains", pooled, line, note);
}

/** @param {Api.Status} status */
export function correctBank({ bank, bank_broken: broken }) {
  const state = broken ? "not broken" : "broken";
  const other = () => button(`The bank is ${state}`, () => correct(`bank: ${state}`));
  correctFigure("The bank", "Cash", bank, (sum) => `bank: ${sum}`, other);
}

/** Who holds a corporation, as `key` in a move.
 * @param {Api.Status} status @param {Api.Company} company */
export const holdersOf = ({ players }, { name, pool = 0, treasury = 0 }) => [
  ...players.map((each) => ({
    title: each.name,
    key: quoted(each.name),
    part: each.shares[name] ?? 0,
  })),
  { title: "Pool", key: "pool", part: pool },
  { title: "Treasury", key: "treasury", part: treasury },
];

/** @param {Api.Status} status @param {Api.Company} company @param {number} index in `holdersOf` */
export function correctShares(status, company, index) {
  const { name, president } = company;
  const holders = holdersOf(status, company);
  const [{ title, key, part }, others] = [holders[index], holders.toSpliced(index, 1)];
  const givers = others.filter((other) => other.part);
  const ties = holders.some((holder) => holder.key === quoted(president) && holder.part === part);
  const mayPreside = ties && index < status.players.length && title !== president;
  openSheet(`${title}: ${part}% of ${companyShort(name)}`, () => [
    choices(
      "One share more, from",
      givers.map((giver) => [giver.title, `${name} from ${giver.key} to ${key}`]),
    ),
    choices(
      "One share less, to",
      part ? others.map((taker) => [taker.title, `${name} from ${key} to ${taker.key}`]) : [],
    ),
    mayPreside &&
      button(`${title} is president`, () => correct(`player ${key}: ${name} ${part}%*`)),
    h("p.note", NO_MONEY),
  ]);
}

/** @param {Api.Status} status @param {Api.Company} minor */
export function correctOwner({ players }, { name, president }) {
  const others = players.filter((player) => player.name !== president);
  openSheet(`${companyName(name)} of ${president}`, () => [
    choices(
      "It belongs to",
      others.map((other) => [other.name, `minor ${name}: owner ${quoted(other.name)}`]),
    ),
    button("It has closed", () => correct(`minor ${name}: closed`)),
    h("p.note", NO_MONEY),
  ]);
}

/** @param {Api.Status} status */
export function correctTurn({ round, operating, companies, players }) {
  /** @param {string} key */
  const seats = (key) => players.map(({ name }) => [name, `${key}: ${quoted(name)}`]);
  const turns = operating
    ? companies.map(({ name }) => [companyName(name), `turn: ${lineOf(name)}`])
    : seats("turn");
  openSheet("Turn, priority and round", () => [
    choices("It is the turn of", turns),
    choices("The priority is with", seats("priority")),
    figureForm("Round", round, (text) => correct(`round: ${text}`)),
    h("p.note", "A turn or round starts afresh. Nothing that has been paid is taken back."),
  ]);
}

export function typeMove() {
  openSheet("Type a move", () => [
    figureForm("Move", "", moveAside, "Make it"),
    h("p.note", "Any move or correction, such as: set DR: president Bo, price 90, tokens J7"),
  ]);
}

/** Every tile that fits a hex, and the tokens of its cities. @param {string} hex @param {string} [tab] */
export function correctHex(hex, tab) {
  const { lays, kind } = facts.hexes[hex];
  const laid = board.position.tiles[hex];
  const tabs = [...new Set(lays.map(tileColour)), ...(kind === "city" ? [TOKENS] : [])];
  const shown = tab ?? (laid ? tileColour(laid) : tabs[0]);
  openSheet(`Correct ${placeLabel(hex)}`, () => {
    selectHex(hex);
    if (!tabs.length) return h("p.note", "This hex takes no tile and no token.");
    const switches = tabs.map((name) =>
      toggle(name, name === shown, () => correctHex(hex, name), { class: name }),
    );
    return [
      h("div.segments.tabs", switches),
      shown === TOKENS ? tokenChoices(hex) : tileChoices(hex, shown),
      h("p.note", NO_MONEY),
    ];
  });
}

/** @param {string} hex @param {string} colour */
function tileChoices(hex, colour) {
  const { position } = board;
  const laid = position.tiles[hex];
  const put = (/** @type {string} */ lay) => () => correct(`tiles: ${hex} ${lay}`);
  const lays = facts.hexes[hex].lays
    .filter((lay) => tileColour(lay) === colour)
    .sort((a, b) => joins(position, hex, b) - joins(position, hex, a));
  const buttons = lays.map((lay) => tileButton(lay, put(lay), { pressed: lay === laid }));
  return [h("div.tiles", buttons), laid && button("Remove the tile", put("none"))];
}

/** @param {string} hex */
function tokenChoices(hex) {
  const { companies } = board.position;
  const cities = citiesOn(board.position, hex);
  return cities.map(({ token, holders, slots }) => [
    cities.length > 1 && h("h3", `The ${cityName(hex, slots[0])}`),
    tokenRows((name) => {
      const [owned, here] = [companies[name]?.tokens ?? [], holders.includes(name)];
      const tokens = here ? owned.filter((other) => other !== token) : [...owned, token];
      return {
        pressed: here,
        disabled: !companies[name],
        onclick: () => correct(`${lineOf(name)}: tokens ${tokens.join(" ") || "none"}`),
        "aria-label": `${companyName(name)} token in ${hexName(token)}`,
      };
    }),
  ]);
}
