// What the what-ifs do to every company's best run, and to each player's dividends.

import { cells, h, table } from "../core/dom.js";
import { query } from "../core/engine.js";
import { companyTag } from "../core/names.js";
import { waiting } from "../core/shell.js";
import { request } from "../core/subject.js";
import { signed } from "./options.js";

/** @param {Content} who @param {{before: number | null, after: number | null, change: number}} figures */
function row(who, { before, after, change }) {
  const gain = change !== 0 && h(`b.remark.${change > 0 ? "good" : "bad"}`, signed(change));
  return h("tr", cells(who, before ?? "–", after ?? "–", gain));
}

export function beforeAndAfter() {
  const answer = query("compare", { ...request(), time_limit: 5 }, { lazy: true });
  if (!answer.value) return waiting(answer, "Comparing every company…");
  const { companies, players, optimal } = answer.value;
  const moved = companies.filter(({ before, after }) => before !== after);
  const headings = ["Before", "After", "Change"];
  const rest = moved.length ? "No other company's" : "No company's";
  return h(
    "section.before-and-after",
    h("h3", "Before and after"),
    moved.length > 0 &&
      table(
        ["Best run", ...headings],
        moved.map((each) => row(companyTag(each.company), each)),
      ),
    moved.length < companies.length && h("p.note", `${rest} best run changes.`),
    moved.length > 0 &&
      players.length > 0 && [
        table(
          ["Dividends", ...headings],
          players.map((each) => row(h("span.name", each.player), each)),
        ),
        h("p.note", "For one round in which every company runs its best and pays out."),
      ],
    !optimal && h("p.remark.doubt", "Time ran out, so these figures are not proved."),
  );
}
