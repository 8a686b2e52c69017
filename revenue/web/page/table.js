// What lies on the table in a game: players, companies, market, trains and log.

import { cells, h, table } from "./dom.js";
import { colourOf, companyTag, trainName } from "./facts.js";
import { fold } from "./shell.js";

const LOG_LINES = 300;

/** The log sets a round's heading between equals signs. */
export function logLines(lines) {
  const line = (text) =>
    text
      .match(/^== (.*) ==$/)
      ?.slice(1)
      .map((name) => h("b", name)) ?? text;
  return h(
    "ol.log",
    lines.map((text) => h("li", line(text))),
  );
}

export function gameTable({ status, log }) {
  return [
    fold("Players", true, players(status)),
    status.companies.length > 0 && fold("Companies", true, companies(status)),
    fold("Market", true, market(status)),
    fold("Bank and trains", false, bank(status)),
    fold("Log", true, logLines(log.slice(-LOG_LINES).reverse())),
  ];
}

const row = (acting, ...values) => h("tr", { class: acting && "acting" }, cells(...values));

function players(status) {
  const rows = status.players.map((player, seat) => {
    const { name, cash, worth, certificates, minors, shares, bankrupt } = player;
    const remark = bankrupt ? "bankrupt" : name === status.priority && "priority";
    const held = Object.entries(shares).map(([company, part]) =>
      h("span", companyTag(company), `${part}%`),
    );
    return row(
      status.acting?.seat === seat,
      [h("b.name", name), remark && h("small", remark)],
      cash,
      worth,
      `${certificates}/${status.certificate_limit}`,
      h("div.holdings", minors.map(companyTag), held),
    );
  });
  return table(["Player", "Cash", "Worth", "Certs", "Holds"], rows);
}

function companies(status) {
  const basics = ({ name, president, cash, trains }) => [
    companyTag(name),
    h("span.name", president),
    cash,
    trains.join(" "),
  ];
  const shares = ({ price, floated, treasury, pool, spare_tokens: tokens }) => [
    [h("b", price), !floated && h("small", "not floated")],
    `${treasury}/${pool}`,
    tokens,
  ];
  const list = (kind, headings, more) => {
    const rows = status.companies
      .filter((company) => company.kind === kind)
      .sort((a, b) => a.rank - b.rank)
      .map((company) =>
        row(status.operating?.company === company.name, ...basics(company), ...more(company)),
      );
    return rows.length > 0 && table(["", "Run by", "Cash", "Trains", ...headings], rows);
  };
  return [
    list("corporation", ["Price", "Own/pool %", "Spare tokens"], shares),
    list("minor", [], () => []),
  ];
}

function market(status) {
  const markers = (line, column) =>
    status.companies
      .filter(({ cell }) => cell?.[0] === line && cell[1] === column)
      .sort((a, b) => a.rank - b.rank)
      .map(({ name }) => h("span.marker", { "--colour": colourOf(name) }, name));
  const rows = status.market.map((prices, line) =>
    h(
      "tr",
      prices.map((price, column) => h("td", price, markers(line, column))),
    ),
  );
  return h("div.scroller", h("table.market", h("tbody", rows)));
}

function bank(status) {
  const rows = status.trains.map((offer) =>
    row(offer.on_sale, trainName(offer.train), offer.price, offer.new ?? "any number", offer.pool),
  );
  return [
    h("p", `The bank ${status.bank_broken ? "is broken, and " : ""}has ${status.bank}.`),
    table(["Train", "Price", "New", "Pool"], rows),
  ];
}
