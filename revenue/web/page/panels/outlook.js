// The rest of the advice: dividends and trains, and between the operating rounds shares, mergers,
// homes and minors.

import { cells, h, table, toggle } from "../core/dom.js";
import { tokenHex } from "../core/facts.js";
import { companyName, listed, placeLabel, trainName } from "../core/names.js";
import { slice } from "../core/store.js";
import { moves, signed, trainList } from "./options.js";
import { showPlan } from "./plans.js";
import { shareTable } from "./shares.js";

/** @type {Record<string, string>} */
const DIVIDENDS = { payout: "Pay out", half: "Pay half", withhold: "Withhold" };

const picked = slice("picked-start", { key: "" });

/** @param {(string | false | null)[]} parts */
const small = (...parts) => h("small", parts.filter(Boolean).join(" · "));

/** @param {string[]} trains */
const givesUp = (trains) => trains.length > 0 && `gives up ${listed(trains.map(trainName))}`;

/** What follows the track and the token. @param {Api.Advice} advice */
export function restOfTurn({ options, dividends, trains: offers, rusting }) {
  const trains = offers.filter((o) => !o.discards.includes(o.train));
  const after = options.length > 0 && dividends.length + trains.length > 0;
  return [
    after && h("p.note", "Once the first option is built:"),
    dividends.length > 0 && dividendTable(dividends),
    trains.length > 0 && trainTable(trains),
    trains.map(rivalsNote),
    rusting.map(rustingNote),
  ];
}

/** @param {Api.DividendOption[]} dividends */
function dividendTable(dividends) {
  const [{ revenue, next_train: next }] = dividends;
  const rows = dividends.map(({ kind, players, price, price_change: change, cash, lacking }) => {
    const paid = Object.entries(players).map(([name, sum]) => sum > 0 && `${name} +${sum}`);
    const what = [DIVIDENDS[kind], small(...paid)];
    const train = lacking ? `${lacking} short` : "can pay";
    return h("tr", cells(what, [price, small(signed(change))], cash, next ? train : "no room"));
  });
  return table([`Dividend on ${revenue}`, "Price", "Cash", next ? trainName(next) : "Train"], rows);
}

/** @param {Api.Offer[]} trains */
function trainTable(trains) {
  const rows = trains.map(({ train, cost, revenue, gain, obstacle, optimal, discards, rusts }) => {
    const earns = optimal ? revenue : `at least ${revenue}`;
    const rusted = rusts.length > 0 && `rusts its ${trainName(rusts[0])}`;
    const remarks = small(obstacle, givesUp(discards), rusted);
    return h("tr", cells([trainName(train), remarks], cost, earns, signed(gain)));
  });
  return table(["Train", "Cost", "Earns", "Gain"], rows);
}

/** @param {Api.Offer} offer */
function rivalsNote({ train, for_rivals: lines }) {
  if (!lines.length) return null;
  const points = lines.map((line) => h("li", line));
  return [
    h("p.note", `What the ${trainName(train)} takes from others:`),
    h("ul.points.note", points),
  ];
}

/** @param {Api.Rusting} rusting */
function rustingNote({ train, by, sales_before: sales, revenue }) {
  const after = sales ? `, after ${sales} more new train${sales > 1 ? "s" : ""}` : "";
  const cause = sales === 0 ? `${trainName(by)}, next on sale,` : `first ${trainName(by)}`;
  const text = `The ${cause} rusts its ${trainName(train)}${after}.`;
  return h(sales === 0 ? "p.caution" : "p.note", `${text} It then earns ${revenue}.`);
}

/** @param {Api.Advice} advice */
export function betweenRounds(advice) {
  const { shares, mergers, homes, minors, assumptions } = advice;
  const nothing = !shares.length && !mergers.length && !homes.length && !minors.length;
  return [
    nothing && h("p.note", "There is nothing to weigh now."),
    shares.length > 0 && shareTable(advice),
    mergers.length > 0 && mergerTable(mergers),
    homes.length > 0 && [h("h3", "Homes for a new corporation"), homes.map(homeRow)],
    minors.length > 0 && [
      h("h3", "The minors, by their estimated worth over a game"),
      minors.map(minorRow),
    ],
    assumptions.map((text) => h("p.note", text)),
  ];
}

/** @param {Api.MergerOption[]} mergers */
function mergerTable(mergers) {
  const rows = mergers.map((merger) => {
    const { minor, corporation, player, token, revenue, trains, expected_trains: later } = merger;
    const what = `${minor ? `${companyName(minor)} into` : "Token for"} ${companyName(corporation)}`;
    const remarks = small(
      player,
      token && `token in ${placeLabel(tokenHex(token))}: ${signed(merger.token_gain)}`,
      minor && merger.share !== "treasury" && "brings no cash, train or city",
      `runs ${trainList(trains)}`,
      givesUp(merger.discards),
      String(later) !== String(trains) &&
        `${signed(merger.expected_gain)} with ${trainList(later)}`,
    );
    const cash = [merger.cash, small(signed(merger.cash_gain))];
    return h("tr", cells([what, remarks], [revenue, small(signed(merger.gain))], cash));
  });
  return table(["Merger", "Best run", "Cash"], rows);
}

/** @param {Api.HomeOption} home @param {number} index */
function homeRow({ city, minor, cash, expected_trains: trains, plan }, index) {
  const brings = minor && `${companyName(minor)} brings ${cash}`;
  return startRow(
    index,
    city,
    placeLabel(tokenHex(city)),
    plan,
    plan.total,
    brings,
    `runs ${trainList(trains)}`,
  );
}

/** @param {Api.MinorOption} option @param {number} index */
function minorRow(option, index) {
  const { minor, city, owner, on_sale: onSale, plan, most_to_bid: most } = option;
  const title = `${companyName(minor)}, ${placeLabel(tokenHex(city))}`;
  const sale = owner ? `sold to ${owner}` : `bid up to ${most}`;
  return startRow(
    index,
    city,
    title,
    plan,
    `≈ ${option.estimated_worth}`,
    sale,
    onSale && "on sale now",
  );
}

/** A row that shows its two turns on the map while it is pressed.
 * @param {number} index @param {string} key @param {string} title @param {Api.Plan} plan
 * @param {string | number} amount @param {(string | false | null)[]} remarks */
function startRow(index, key, title, plan, amount, ...remarks) {
  const pressed = picked.key === key;
  const turns = plan.turns;
  const earnings = `earns ${turns.map((turn) => turn.revenue).join(", then ")}`;
  const steps = turns.map((turn, at) => pressed && moves(turn) && `${at + 1}: ${moves(turn)}`);
  const words = h("span", title, small(earnings, ...remarks, ...steps));
  const content = [h("b", index + 1), words, h("b.amount", amount)];
  return [
    toggle(content, pressed, () => picked.set({ key: pressed ? "" : key }), { class: "option" }),
    pressed && showPlan(plan, turns.length - 1),
  ];
}
