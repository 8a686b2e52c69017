// A company's turn at the table: its run, who gets how much, and what it buys.

import { button, h, scroller } from "../core/dom.js";
import { tapPlace } from "../core/drafts.js";
import { facts } from "../core/facts.js";
import { move } from "../core/match.js";
import { companyName, trainName } from "../core/names.js";
import { ask, closeSheet, openSheet, waiting } from "../core/shell.js";
import { slice } from "../core/store.js";
import { markHexes, showBoard, showHexesIfSmall, showMap, showTools } from "../map/map.js";
import { othersTurn } from "../panels/devices.js";
import { groupBy, groupControls, onMap } from "../panels/moves.js";
import { draftControls, judged, judgement } from "../panels/run-builder.js";
import { caption, gapRemark, headline, hexesOf, runItems } from "../panels/run-view.js";
import { buildOn, pen } from "./building.js";
import { figureForm } from "./corrections.js";
import { enter, entries, outlook, RUN, shownTurn, takeOut } from "./entered.js";

/** The version of the game in which routes are being tapped out. */
const routes = slice("own-routes", { version: "" });

/** @param {Api.Moment} now */
const routesKey = ({ about }) => `play ${about.version}`;

/** @param {string} hex @param {Api.Moment} now */
export function tapInTurn(hex, now) {
  const turn = shownTurn();
  if (!turn) return;
  if (routes.version === now.about.version) tapPlace(routesKey(now), turn.position, hex);
  else buildOn(hex);
}

/** @param {Api.Moment} now @param {Api.Company} company */
export function companyTurn(now, company) {
  const { answer, turn } = outlook(now);
  const others = othersTurn(now.status);
  if (!turn) {
    showBoard(now.status.position);
    return [heading(now, company), waiting(answer, "Finding the best run…"), enteredMoves()];
  }
  if (routes.version === now.about.version) return ownRoutes(now, turn);
  showTurn(turn, !others);
  const isCurrent = turn === answer.value;
  const [trains] = runItems(turn.view) ?? []; // the dividends stand above
  return [
    heading(now, company, turn),
    answer.error && waiting(answer, ""),
    others,
    h(
      "div",
      { class: others && "watched" },
      endings(now.status, company, turn, isCurrent && !others),
    ),
    !others && [enteredMoves(answer.value), obstacles(turn), purchases(now, turn)],
    trains,
  ];
}

/** @param {Api.Turn} turn @param {boolean} mine whether this device moves */
function showTurn({ view, best, revenue, offers, position }, mine) {
  const sites = [...new Set(offers.filter(onMap).flatMap(({ hex }) => hex ?? []))];
  const drawn = view.items?.total ?? revenue;
  const label = caption(position.company, drawn);
  showMap({ svg: view.svg, caption: best && drawn !== revenue ? ["Best for ", label] : label });
  markHexes(sites.map((hex) => ({ hex, kind: "open" })));
  if (mine && sites.length) showTools(null, pen);
  const around = [...sites, ...hexesOf(view.items)];
  showHexesIfSmall(around.length ? around : Object.keys(facts.hexes));
}

/** @param {Api.Moment} now @param {Api.Company} company @param {Api.Turn} [turn] */
function heading(now, { name, president, cash, trains }, turn) {
  const means = [`Cash ${cash}`, trains.map(trainName).join(", ") || "no train"];
  const [remark, kind] = turn?.best ? gapRemark(turn.revenue, turn.best) : [];
  const change = { class: "figure total", "aria-label": `${turn?.revenue}: record another run` };
  return [
    h(
      "div.bar",
      h(
        "div",
        h("h2.prompt", `${companyName(name)}, run by ${president}`),
        h("p.note", means.join(" · ")),
      ),
      turn &&
        h(
          "div.paid",
          button(turn.revenue, () => otherRun(now, turn), change),
          kind === "good" && h("small", remark),
        ),
    ),
    remark && kind !== "good" && h("p.caution", { role: "status" }, `${remark}.`),
  ];
}

/** One row for each dividend, and a column for each who could get any. A button plays the whole turn.
 * @param {Api.Status} status @param {Api.Company} company @param {Api.Turn} turn @param {boolean} ready */
function endings({ players }, { name, price }, turn, ready) {
  const ends = turn.endings.map(({ move: text, label, payout, obstacle }, index) => {
    const each = payout?.per_share ? h("small", `${payout.per_share} a share`) : null;
    return button([label, each && " ", each], () => move(text), {
      class: index ? "ending" : "ending primary",
      disabled: !ready || Boolean(obstacle),
      key: `ending ${index}`,
    });
  });
  const payouts = turn.endings.flatMap(({ payout }) => payout ?? []);
  const columns = [
    ...players.map(({ name }, seat) => ({ name, sums: payouts.map((way) => way.players[seat]) })),
    { name: companyName(name), sums: payouts.map((way) => way.company) },
  ].filter(({ sums }) => sums.some(Boolean));
  if (!columns.length) {
    const falls = payouts[0]?.price && `With no revenue, the price goes to ${payouts[0].price}.`;
    return h("div.row", ends, falls && h("p.note", falls));
  }
  const rows = ends.map((end, way) =>
    h(
      "tr",
      h("th", { scope: "row" }, end),
      columns.map(({ sums }) => (sums[way] ? h("td", sums[way]) : h("td.note", "–"))),
      price && h("td.note", payouts[way].price),
    ),
  );
  const names = [...columns.map(({ name }) => name), ...(price ? ["Price"] : [])];
  const head = h(
    "tr",
    h("td"),
    names.map((text) => h("th", { scope: "col", title: text }, text)),
  );
  return scroller("Who gets how much", h("table.payouts", h("thead", head), h("tbody", rows)));
}

/** @param {Api.Turn} [turn] */
function enteredMoves(turn) {
  const chips = entries().map(({ text }, index) => {
    const words = turn?.entered[index] ?? text;
    const attributes = { class: "chip", "aria-label": `Take back ${words}` };
    return button(`${words} ×`, () => takeOut(index), attributes);
  });
  return h("div.row.entered", chips);
}

/** @param {Api.Turn} turn */
function obstacles({ endings }) {
  const [{ obstacle, question }] = endings;
  const words = obstacle ?? question;
  return words && h("p.caution", { role: "status" }, words.replace(/\.?$/, "."));
}

/** What needs no second choice stands here, and the rest has a sheet for each kind.
 * @param {Api.Moment} now @param {Api.Turn} turn */
function purchases(now, { offers }) {
  const groups = groupBy(
    offers.filter((offer) => !onMap(offer)),
    "group",
  );
  const buttons = [...groups].map(([group, members]) => {
    if (members.some(({ subject, verb }) => subject || verb === "issue" || verb === "redeem"))
      return button(`${group}…`, () => openGroup(now, group), { class: "small" });
    return members.map((offer) => {
      const verb = offer.verb === "buy" ? "Buy " : "";
      const words = [verb + offer.label, offer.detail && [" ", h("small", offer.detail)]];
      return button(words, () => take(now, offer), { class: "small" });
    });
  });
  const lays = offers.some(({ tile }) => tile) && !entries().length;
  return [
    h("div.row.moves", buttons),
    lays && h("p.note", "To build, tap a marked hex or draw track."),
  ];
}

/** @param {Api.Moment} now @param {Api.Choice} offer */
async function take({ status }, { verb, text }) {
  const question = `Is ${status.acting?.player} bankrupt, and out of the game?`;
  if (verb !== "bankrupt" || (await ask(question, "Bankrupt"))) enter(text);
}

/** @param {Api.Moment} now @param {string} group @param {string} [picked] */
function openGroup(now, group, picked) {
  openSheet(group, () => {
    const members = shownTurn()?.offers.filter((offer) => offer.group === group);
    if (!members?.length) return null;
    const pick = (/** @type {string} */ subject) => openGroup(now, group, subject);
    return groupControls(members, picked, pick, now.about.version, enter);
  });
}

/** @param {Api.Moment} now @param {Api.Turn} turn */
function otherRun({ about }, { revenue, best }) {
  const tapOut = () => {
    routes.set({ version: about.version });
    closeSheet();
  };
  const stated = entries().findIndex(({ slot }) => slot === RUN);
  openSheet("What the table ran", () => [
    figureForm("Total", revenue, (total) => enter(`run for ${total}`, RUN), "Record"),
    button("Tap out the routes", tapOut),
    stated >= 0 && best && button(`The best run, for ${best.revenue}`, () => takeOut(stated)),
  ]);
}

/** @param {Api.Moment} now @param {Api.Turn} turn */
function ownRoutes(now, { position, best }) {
  const key = routesKey(now);
  const answer = judged(key, position, 0);
  const { report, move: text = "" } = answer.value ?? {};
  const back = () => routes.set({ version: "" });
  const record = () => {
    enter(text, RUN);
    back();
  };
  const remark = best && report?.legal ? gapRemark(report.revenue ?? 0, best) : [];
  return [
    headline("What the table ran", report?.revenue ?? "–", ...remark),
    h(
      "div.row",
      button("Record this run", record, { class: "primary", disabled: !report?.legal }),
      button("Cancel", back),
    ),
    judgement(key, position, answer),
    draftControls(key, position),
  ];
}
