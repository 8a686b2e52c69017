// The advice of a stock round: a row for each corporation.

import { cells, h, table } from "../core/dom.js";
import { companyTag, trainName } from "../core/names.js";

/** @param {Api.Advice} advice */
export function shareTable({ shares, player }) {
  const rows = shares.map((row) => {
    const run = [
      row.optimal ? row.revenue : `at least ${row.revenue}`,
      h("small", row.trains.map(trainName).join(", ") || "no train"),
    ];
    const sources = { treasury: row.treasury_shares, pool: row.pool_shares };
    const onSale = Object.entries(sources).map(
      ([where, n]) => n > 0 && h("small", `${10 * n}% ${where}`),
    );
    const name = [companyTag(row.corporation), h("small.name", row.president)];
    const price = [row.price, h("small", `yours ${10 * row.held}%`)];
    const remarks = h("td", { colspan: 5 }, h("small", row.remarks.join(" ")));
    return [
      h("tr", cells(name, price, run, row.per_share, onSale.some(Boolean) ? onSale : "–")),
      h("tr.remarks", { "data-warns": Boolean(row.could_leave_it_if_you_buy) }, remarks),
    ];
  });
  return h(
    "section.stack.shares",
    h("h3.name", `The corporations, for ${player}`),
    table(["", "Price", "Best run", "A share", "On sale"], rows),
  );
}
