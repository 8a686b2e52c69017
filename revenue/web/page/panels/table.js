// What lies on the table in a game: players, companies, market, trains and log.

import { button, cells, h, scroller, steady, table } from "../core/dom.js";
import { colourOf } from "../core/facts.js";
import { companyShort, companyTag, naming, trainName } from "../core/names.js";
import { fold } from "../core/shell.js";
import { slice } from "../core/store.js";
import { goToMove } from "../core/subject.js";

const LOG_LINES = 300;
const logView = slice("log", { whole: false });

/** With `stepping`, a move's id leads to the moment before it.
 * @param {(Api.LogLine & {move?: number})[]} lines */
export function logLines(lines, stepping = false) {
  const items = lines.map(({ text, heading, move }, index) => {
    const first = stepping && move && move !== lines[index - 1]?.move;
    const link = { class: "move-id", "aria-label": `Go to move ${move}`, tabindex: -1 };
    return steady("li", `${move} ${first} ${heading} ${text}`, () => [
      first ? button(move, () => goToMove(move), link) : null,
      heading ? h("b", text) : text,
    ]);
  });
  return h("ol.lines", items);
}

/** @param {Api.Moment} now @param {(string | null)[]} [bots] */
export function gameTable({ status, log }, bots = []) {
  return [
    fold("Players", true, () => players(status, bots)),
    status.companies.length > 0 && fold("Companies", true, () => companies(status)),
    fold("Market", true, () => market(status)),
    fold("Bank and trains", false, () => bank(status)),
    fold("Log", true, () => newestFirst(log)),
  ];
}

/** @param {Api.Logged[]} log */
export function newestFirst(log) {
  const lines = logView.whole ? log : log.slice(-LOG_LINES);
  const box = { tabindex: 0, role: "group", "aria-label": "Log, newest first" };
  return [
    h("div.log", box, logLines(lines.toReversed(), true)),
    lines.length < log.length &&
      h(
        "div.bar",
        h("p.note", `The last ${lines.length} of ${log.length} lines.`),
        button("Show the whole log", () => logView.set({ whole: true }), { class: "small" }),
      ),
  ];
}

/** @param {boolean} acting @param {Content[]} values */
const row = (acting, ...values) => h("tr", { class: acting && "acting" }, cells(...values));

/** @param {Api.Status} status @param {(string | null)[]} bots */
function players(status, bots) {
  const rows = status.players.map((player, seat) => {
    const { name, cash, worth, certificates, minors, shares, bankrupt } = player;
    const remarks = [
      bots[seat] && `bot: ${bots[seat]}`,
      bankrupt ? "bankrupt" : name === status.priority && "priority",
    ];
    const held = Object.entries(shares).map(([company, part]) =>
      h("span", companyTag(company), `${part}%`),
    );
    return row(
      status.acting?.seat === seat,
      [h("b.name", name), remarks.map((remark) => remark && h("small", remark))],
      cash,
      worth,
      `${certificates}/${status.certificate_limit}`,
      h("div.holdings", minors.map(companyTag), held),
    );
  });
  return table(["Player", "Cash", "Worth", "Certs", "Holds"], rows);
}

/** @param {Api.Status} status @param {(company: Api.Company) => boolean} wanted */
export const ranked = (status, wanted) =>
  status.companies.filter(wanted).sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0));

/** @param {Api.Status} status */
function companies(status) {
  /** @param {Api.Company} company */
  const basics = ({ name, president, cash, trains }) => [
    companyTag(name),
    h("span.name", president),
    cash,
    trains.join(" "),
  ];
  /** @param {Api.Company} company */
  const shares = ({ price, floated, treasury, pool, spare_tokens: tokens }) => [
    [h("b", price), !floated && h("small", "not floated")],
    `${treasury}/${pool}`,
    tokens,
  ];
  /** @param {string} kind @param {string[]} headings @param {(company: Api.Company) => Content[]} more */
  const list = (kind, headings, more) => {
    const rows = ranked(status, (company) => company.kind === kind).map((company) =>
      row(status.operating?.company === company.name, ...basics(company), ...more(company)),
    );
    return rows.length > 0 && table(["", "Run by", "Cash", "Trains", ...headings], rows);
  };
  return [
    list("corporation", ["Price", "Own/pool %", "Spare tokens"], shares),
    list("minor", [], () => []),
  ];
}

/** @param {Api.Status} status */
export function market(status) {
  /** @param {number} line @param {number} column */
  const markers = (line, column) =>
    ranked(status, ({ cell }) => cell?.[0] === line && cell[1] === column).map(({ name }) =>
      h("span.marker", { "--colour": colourOf(name) }, companyShort(name)),
    );
  const rows = () =>
    status.market.map((prices, line) =>
      h(
        "tr",
        prices.map((price, column) => h("td", price, markers(line, column))),
      ),
    );
  const placed = ranked(status, ({ cell }) => Boolean(cell)).map(({ name, cell }) => [name, cell]);
  const key = JSON.stringify([naming(), status.market, placed]);
  return scroller("Share prices", h("table.market", steady("tbody", key, rows)));
}

/** @param {Api.Status} status */
function bank(status) {
  const rows = status.trains.map((offer) =>
    row(offer.on_sale, trainName(offer.train), offer.price, offer.new ?? "any number", offer.pool),
  );
  return [
    h("p", `The bank ${status.bank_broken ? "is broken, and " : ""}has ${status.bank}.`),
    table(["Train", "Price", "New", "Pool"], rows),
  ];
}
