// Plans over several turns, drawn on the map with each move numbered by its turn.

import { button, h, select, toggle } from "../core/dom.js";
import { query } from "../core/engine.js";
import { facts } from "../core/facts.js";
import { placeLabel, placeName } from "../core/names.js";
import { waiting } from "../core/shell.js";
import { slice } from "../core/store.js";
import { set, subject } from "../core/subject.js";
import { markHexes } from "../map/map.js";
import { moves, showBuilt, signed, sitesOf } from "./options.js";
import { caption } from "./run-view.js";

const TURNS = [1, 2, 3, 4, 5];
const USUAL_TURNS = 3; // with these, a plan grows to the turns that its places need
const MOST_PLACES = 5;
const LONGER = 10; // seconds
const NONE = -1;

const asked = slice("plan", { turns: USUAL_TURNS }, { keep: "tab" });
/** What the player has picked in the answer to `request`. */
const picked = slice("picked-plan", { request: "", plan: 0, turn: NONE, longer: false });

/** Make a hex a place that the plan must reach, or no longer. @param {string} hex */
export function headFor(hex) {
  const others = subject().goals.filter((other) => other !== hex);
  set({ goals: subject().goals.includes(hex) ? others : [...others, hex].slice(-MOST_PLACES) });
}

/**
 * `build` gives the control for a plan's first turn.
 * With `resting`, no plan is drawn until one is picked.
 * @param {Api.PlanRequest} question @param {(turn: Api.Built) => Content} build
 */
export function planView(question, build, resting = false) {
  const [{ turns }, to] = [asked, subject().goals];
  const body = { ...question, to, ...(turns === USUAL_TURNS ? {} : { turns }) };
  const request = JSON.stringify(body);
  const fresh = { request, plan: resting ? NONE : 0, turn: NONE, longer: false };
  const now = picked.request === request ? picked : fresh;
  /** @param {Partial<typeof fresh>} changes */
  const pick = (changes) =>
    picked.set({ request, plan: now.plan, turn: now.turn, longer: now.longer, ...changes });
  const usual = query("plan", body, { lazy: true });
  const more = { ...body, time_limit: LONGER };
  const longer = now.longer ? query("plan", more, { lazy: true }) : null;
  const found = longer?.value ?? usual.value;
  markHexes(goalMarks());
  const head = [controls(), waiting(longer ?? usual, "Planning…")];
  if (!found) return head;
  const quickest = found.way?.plan?.turns.length ? [found.way.plan] : [];
  const plans = (found.plans.length ? found.plans : quickest).filter(builds);
  const chosen = plans[now.plan];
  const turn = now.turn === NONE || !chosen?.turns[now.turn] ? chosen?.turns.length - 1 : now.turn;
  const searchOn = button("Search longer", () => pick({ longer: true, plan: 0 }));
  return [
    head,
    found.way && h(found.plans.length ? "p.note" : "p.caution", found.way.text),
    found.plans.length > 0 &&
      !plans.length &&
      h("p.note", `Nothing was found that pays within ${turnCount(found.turns)}.`),
    plans.map((plan, index) => [
      planRow(plan, index, plan === chosen, () =>
        pick({ plan: plan === chosen ? NONE : index, turn: NONE }),
      ),
      plan === chosen && [
        turnRows(plan, turn, (at) => pick({ turn: at })),
        plan.turns[0].actions.length > 0 && build(plan.turns[0]),
        showPlan(plan, turn, goalMarks()),
      ],
    ]),
    found.plans.length > 0 &&
      h(
        `p.remark.${found.optimal ? "good" : "doubt"}`,
        found.optimal ? found.proof : "Not proved best",
      ),
    found.plans.length > 0 && !found.optimal && !now.longer && searchOn,
    found.assumptions.map((text) => h("p.note", text)),
  ];
}

/** Draw the board after one of a plan's turns. The later ones are dashed.
 * @param {Api.Plan} plan @param {number} at @param {import("../map/map.js").Mark[]} more */
export function showPlan({ turns }, at, more = []) {
  /** @type {Map<string, number[]>} */
  const numbers = new Map();
  for (const [index, turn] of turns.entries()) {
    for (const hex of new Set(sitesOf(turn)))
      numbers.set(hex, [...(numbers.get(hex) ?? []), index]);
  }
  const marks = [...numbers].map(([hex, indexes]) => ({
    hex,
    kind: `${indexes[0] <= at ? "open" : "other"} ${indexes.length > 1 ? "several" : ""}`,
    label: indexes.map((index) => index + 1).join(","),
  }));
  const label = [`After turn ${at + 1}, `, caption(turns[at].position.company, turns[at].revenue)];
  return showBuilt(turns[at], label, [...more, ...marks], [...numbers.keys()]);
}

/** @param {Api.Plan} plan */
const builds = (plan) => plan.turns.some((turn) => turn.actions.length);

/** @param {number} count */
const turnCount = (count) => (count === 1 ? "1 turn" : `${count} turns`);

const goalMarks = () => subject().goals.map((hex) => ({ hex, kind: "differs" }));

function controls() {
  const counts = TURNS.map((count) => [`${count}`, turnCount(count)]);
  const places = Object.keys(facts.hexes)
    .filter((hex) => facts.hexes[hex].name && !subject().goals.includes(hex))
    .map((hex) => [hex, placeName(hex)])
    .sort((a, b) => a[1].localeCompare(b[1]));
  return h(
    "div.row",
    select("Turns to plan", counts, `${asked.turns}`, (count) => asked.set({ turns: +count })),
    select("Place to reach", [["", "Reach a place…"], ...places], "", headFor),
    subject().goals.map((hex) =>
      button(`${placeLabel(hex)} ✕`, () => headFor(hex), {
        class: "small",
        "aria-label": `Do not head for ${placeLabel(hex)}`,
      }),
    ),
  );
}

/** @param {Api.Plan} plan @param {number} index @param {boolean} pressed @param {() => void} press */
function planRow({ turns, total, gain }, index, pressed, press) {
  const places = [...new Set(turns.flatMap(sitesOf))].map(placeName).join(", ");
  const earnings = turns.map((turn) => turn.revenue).join(", ");
  const words = h("span", places, h("small", `earns ${earnings}`));
  const amount = h("span", h("b.amount", total), h("small", signed(gain)));
  const letter = String.fromCodePoint(65 + index); // the numbers are for the turns
  return toggle([h("b", letter), words, amount], pressed, press, { class: "option plan" });
}

/** @param {Api.Plan} plan @param {number} shown @param {(at: number) => void} show */
function turnRows({ turns }, shown, show) {
  const rows = turns.map((turn, at) => {
    const words = h(
      "span",
      moves(turn) || "nothing",
      turn.cost > 0 && h("small", `costs ${turn.cost}`),
    );
    const content = [h("b", at + 1), words, h("span", turn.revenue)];
    return toggle(content, at === shown, () => show(at), { class: "option step" });
  });
  return h("div.stack.steps", rows);
}
