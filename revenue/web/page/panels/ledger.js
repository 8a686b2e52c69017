// The ledger: every payment of the game, by player, company and round.

import { button, cells, download, h, select, table } from "../core/dom.js";
import { query } from "../core/engine.js";
import { allCompanies } from "../core/facts.js";
import { capitalised, companyName } from "../core/names.js";
import { openSheet, waiting } from "../core/shell.js";
import { signed } from "./options.js";

const MOST_LINES = 200;

/** @typedef {Omit<Api.LedgerRequest, "game">} Filter */

/** @param {string} game */
export const ledgerButton = (game) => button("Ledger", () => openLedger(game, {}));

/** @param {string} game @param {Filter} filter @param {Api.Ledger} [before] shown until the answer comes */
function openLedger(game, filter, before) {
  openSheet("Ledger", () => {
    const answer = query("ledger", { game, ...filter });
    const ledger = answer.value ?? before;
    if (!ledger || answer.error) return waiting(answer, "Adding it up…");
    const narrow = (/** @type {Filter} */ more) => openLedger(game, { ...filter, ...more }, ledger);
    const save = () => download("ledger.csv", ledger.csv, "text/csv");
    return h(
      "div.stack.ledger",
      { "data-waiting": !answer.value },
      h(
        "div.row",
        filters(ledger, filter, narrow),
        button("Download CSV", save, { disabled: !answer.value }),
      ),
      ledger.payments.length
        ? h("div.halves", h("div.sums", sums(ledger, filter)), h("div", payments(ledger)))
        : h("p.note", "No payment."),
    );
  });
}

/** @param {Api.Ledger} ledger @param {Filter} filter @param {(more: Filter) => void} narrow */
function filters({ players, all_companies: paid, all_rounds: rounds }, filter, narrow) {
  const seats = players.map((name, seat) => [`${seat}`, name]);
  const companies = allCompanies().filter((name) => paid.includes(name));
  return [
    select("Player", [["", "All players"], ...seats], `${filter.player ?? ""}`, (seat) =>
      narrow({ player: seat ? Number(seat) : null }),
    ),
    select(
      "Company",
      [["", "All companies"], ...companies.map((name) => [name, companyName(name)])],
      filter.company ?? "",
      (company) => narrow({ company: company || null }),
    ),
    select(
      "Round",
      [["", "All rounds"], ...rounds.map((round) => [round, capitalised(round)])],
      filter.round ?? "",
      (round) => narrow({ round: round || null }),
    ),
  ];
}

/** @param {Api.Ledger} ledger @param {Filter} filter */
function sums({ players, rounds }, { company }) {
  const gains = rounds.map((sum) => [
    ...players.map((name) => sum.players[name] ?? 0),
    ...(company ? [sum.companies[company] ?? 0] : []),
  ]);
  /** @param {Content} title @param {number[]} sums */
  const row = (title, sums) =>
    h("tr", cells(title, ...sums.map((sum) => (sum ? signed(sum) : "–"))));
  const rows = rounds.map(({ round }, index) => row(capitalised(round), gains[index]));
  if (rows.length > 1) {
    const all = gains.reduce((sums, more) => sums.map((sum, at) => sum + more[at]));
    rows.push(row(h("b", "In all"), all));
  }
  const headings = ["Round", ...players, ...(company ? [companyName(company)] : [])];
  return [h("h3", "Received, less paid"), table(headings, rows)];
}

/** @param {Api.Ledger} ledger */
function payments({ players, payments }) {
  /** @param {number | string} holder */
  const named = (holder) => {
    if (typeof holder === "number") return h("span.name", players[holder]);
    return holder === "bank" ? "Bank" : companyName(holder);
  };
  const latest = payments.slice(-MOST_LINES).toReversed();
  const rows = latest.map(({ round, payer, payee, cause, company, amount }) => {
    const why = company ? `${cause}, ${companyName(company)}` : cause;
    return h("tr", cells(capitalised(round), named(payer), named(payee), why, h("b", amount)));
  });
  const rest = `These are the last ${MOST_LINES} of ${payments.length}. The CSV has them all.`;
  return [
    h("h3", "Payments, newest first"),
    table(["Round", "From", "To", "For", "Sum"], rows),
    payments.length > MOST_LINES && h("p.note", rest),
  ];
}
