// The whole table at a glance. A figure is a button that corrects it.

import { button, cells, h, scroller } from "../core/dom.js";
import { companyName, companyShort, companyTag, trainName } from "../core/names.js";
import { market, ranked } from "../panels/table.js";
import * as sheets from "./corrections.js";
import { operating } from "./entered.js";

/** @param {string | number | undefined} value @param {string} what @param {() => void} correct */
const figure = (value, what, correct) =>
  button(value, correct, { class: "figure", "aria-label": `${what}: ${value}`, key: what });

/** @param {Api.Player | Api.Company} holder @param {string} title */
const cashOf = (holder, title) =>
  figure(holder.cash, `Cash of ${title}`, () => sheets.correctCash(holder));

/** @param {Api.Company} company */
const trainsOf = (company) =>
  figure(company.trains.join(" ") || "–", `Trains of ${companyName(company.name)}`, () =>
    sheets.correctTrains(company),
  );

/** What stands under a corporation's shares. @type {Record<string, (company: Api.Company) => Content>} */
const CHARTER = {
  Price: (company) =>
    figure(company.price, `Price of ${companyName(company.name)}`, () =>
      sheets.correctPrice(company),
    ),
  Cash: (company) => cashOf(company, companyName(company.name)),
  Trains: trainsOf,
  "Tokens left": (company) => company.spare_tokens,
};

/** @param {Api.Status} status */
export function wholeTable(status) {
  const corporations = ranked(status, ({ kind }) => kind === "corporation");
  const minors = ranked(status, ({ kind }) => kind === "minor");
  return h(
    "section.whole-table",
    { "aria-label": "The whole table" },
    order(status, [...minors, ...corporations]),
    holdings(status),
    minors.length > 0 &&
      h(
        "ul.minors",
        h("li.key", h("span", "Minor"), h("span", "Trains, cash")),
        minors.map((each) => minor(status, each)),
      ),
    h("div.supplies", market(status), bank(status)),
  );
}

/** Who is still to operate, or else who would. @param {Api.Status} status @param {Api.Company[]} all */
function order(status, all) {
  const now = operating(status);
  const names = now ? [now, ...(status.operating?.waiting ?? [])] : all.map(({ name }) => name);
  const round = `${status.round}, phase ${status.phase}`;
  return h(
    "div.row.order",
    figure(round, "Round and turn", () => sheets.correctTurn(status)),
    !status.finished &&
      names.length > 0 && [
        h("span.note", now ? "To operate:" : "Operating order:"),
        names.map(companyTag),
      ],
  );
}

/** A row for each player, and a column for each corporation, which keeps its place all evening.
 * @param {Api.Status} status */
function holdings(status) {
  const corporations = status.companies.filter(({ kind }) => kind === "corporation");
  /** @param {Api.Company} company */
  const acting = ({ name }) => operating(status) === name && "acting";
  /** @param {number} index of a holder */
  const parts = (index) =>
    corporations.map((company) => {
      const { title, part } = sheets.holdersOf(status, company)[index];
      const presides = status.players[index]?.name === company.president;
      const what = `${companyShort(company.name)} held by ${title}`;
      const correct = () => sheets.correctShares(status, company, index);
      return h("td", { class: presides && "president" }, figure(part || "–", what, correct));
    });
  const rows = status.players.map((player, seat) => {
    const { name, worth, certificates, bankrupt } = player;
    const priority = { role: "img", "aria-label": "priority", title: "Priority" };
    const remark = bankrupt
      ? h("small", "bankrupt")
      : name === status.priority && h("span.priority", priority, "P");
    return h(
      "tr",
      { class: status.acting?.seat === seat && "acting" },
      h("th", { scope: "row" }, h("b.name", name), remark && [" ", remark]),
      h("td.cash", cashOf(player, name)),
      h("td", worth),
      parts(seat),
      h("td", certificates),
    );
  });
  /** @param {string} title @param {Content} figures */
  const line = (title, figures) =>
    h("tr", h("th.note", { scope: "row" }, title), cells("", ""), figures, h("td"));
  const unheld = ["Pool", "Treasury"].map((title, at) => line(title, parts(rows.length + at)));
  const charters = Object.entries(CHARTER).map(([title, show]) =>
    line(
      title,
      corporations.map((company) => h("td", { class: acting(company) }, show(company))),
    ),
  );
  const headings = [
    "Player",
    "Cash",
    "Worth",
    ...corporations.map(({ name, floated }) => [
      companyTag(name),
      !floated && h("small.below", "new"),
    ]),
    ["Certs", h("small.below", `of ${status.certificate_limit}`)],
  ];
  const head = h(
    "tr",
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  const bodies = corporations.length
    ? [h("tbody", rows, unheld), h("tbody.charters", charters)]
    : h("tbody", rows);
  return scroller("Cash and holdings", h("table.stakes", h("thead", head), bodies));
}

/** @param {Api.Status} status @param {Api.Company} company */
function minor(status, company) {
  const { name, president } = company;
  const title = companyName(name);
  return h(
    "li",
    { key: name, class: operating(status) === name && "acting" },
    companyTag(name),
    figure(president, `Owner of ${title}`, () => sheets.correctOwner(status, company)),
    h("span.trains", trainsOf(company)),
    cashOf(company, title),
  );
}

/** @param {Api.Status} status */
function bank(status) {
  const trains = status.trains.map(({ train, price, new: left, pool, on_sale: onSale }) =>
    h(
      "li",
      { class: onSale && "on-sale" },
      h("b", trainName(train)),
      ` ${price}`,
      h(
        "small",
        left === null ? "any number" : `${left} left`,
        pool > 0 && `, ${pool} in the pool`,
      ),
    ),
  );
  const pooled = status.trains.reduce((sum, { pool }) => sum + pool, 0);
  return h(
    "div.bank",
    h(
      "p.row",
      h("b", "Bank"),
      figure(status.bank, "Bank", () => sheets.correctBank(status)),
      status.bank_broken && h("span.remark.bad", "broken"),
      h("span.note", "Pool trains"),
      figure(pooled || "–", "Pool trains", () => sheets.correctPoolTrains(status)),
    ),
    h("ul.trains-left", { "aria-label": "Trains left" }, trains),
  );
}
