// Controls for the legal moves that the engine lists. It also says how they are grouped.

import { board } from "../core/board.js";
import { button, h, select, toggle } from "../core/dom.js";
import { move } from "../core/match.js";
import { placeLabel } from "../core/names.js";
import { closeSheet, openSheet } from "../core/shell.js";
import { selectHex } from "../map/map.js";
import { cityName, tileButton } from "./tile-picker.js";

const ON_TOP = ["pass", "bankrupt"];
const USUAL = ["run best", "payout"];
const LONGEST_CHIP = 16; // characters

/** @param {Api.Choice} choice */
export const onMap = (choice) => choice.verb === "lay" || choice.verb === "token";

/** @param {Api.Choice} choice @param {(text: string) => unknown} [make] */
const take =
  (choice, make = move) =>
  () => {
    closeSheet();
    make(choice.text);
  };

/** @param {Api.Choice[]} choices @param {"group" | "subject"} key */
export function groupBy(choices, key) {
  /** @type {Map<string, Api.Choice[]>} */
  const groups = new Map();
  for (const choice of choices) {
    const name = choice[key] ?? "";
    groups.set(name, [...(groups.get(name) ?? []), choice]);
  }
  return groups;
}

/** `subjects` holds the chosen subject of each group, such as the minor to bid for.
 * @param {Api.Moment} now @param {Record<string, string>} subjects
 * @param {(chosen: Record<string, string>) => void} pick */
export function moveControls({ status, about }, subjects, pick) {
  const choices = status.choices;
  const listed = choices.filter((choice) => !onMap(choice) && !ON_TOP.includes(choice.verb));
  const groups = [...groupBy(listed, "group")].map(([group, members]) => {
    const choose = (/** @type {string} */ subject) => pick({ [group]: subject });
    const controls = groupControls(members, subjects[group], choose, about.version);
    return h("div.group", { key: group }, h("h3", group), controls);
  });
  const tapping = choices.find(onMap);
  const task = tapping?.verb === "lay" ? "lay a tile" : "place a token";
  const top = choices.filter((choice) => ON_TOP.includes(choice.verb));
  return [
    tapping && h("p.note", `Tap a marked hex to ${task}.`),
    h(
      "div.row.moves",
      top.map((choice) => button(choice.label, take(choice))),
    ),
    groups,
  ];
}

/** The moves of one group. `make` gets the text of the one that is taken.
 * @param {Api.Choice[]} members @param {string | undefined} picked @param {(subject: string) => void} pick
 * @param {string} version @param {(text: string) => unknown} [make] */
export function groupControls(members, picked, pick, version, make = move) {
  const bySubject = groupBy(members, "subject");
  const chosen = picked && bySubject.has(picked) ? picked : (members[0].subject ?? "");
  const names = [...bySubject.keys()].filter(Boolean);
  const controls = bySubject.get(chosen)?.map((choice) => control(choice, version, make));
  return [subjectPicker(members[0].group, names, chosen, pick), h("div.row.moves", controls)];
}

/** @param {string} group @param {string[]} names @param {string} chosen @param {(name: string) => void} pick */
function subjectPicker(group, names, chosen, pick) {
  if (names.some((name) => name.length > LONGEST_CHIP)) {
    const options = names.map((name) => [name, name]);
    return select(group, options, chosen, pick);
  }
  const chips = names.map((name) =>
    toggle(name, name === chosen, () => pick(name), { class: "small" }),
  );
  return h("div.row", chips);
}

/** @param {Api.Choice} choice @param {string} version of the game, so that no price outlasts its turn
 * @param {(text: string) => unknown} make */
function control(choice, version, make) {
  const { range, label, detail } = choice;
  const words = [label, detail && h("small", detail)];
  if (!range)
    return button(words, take(choice, make), {
      class: USUAL.includes(choice.text) ? "primary" : "choice",
    });
  const field = { type: "number", ...range, value: range.min, required: true, name: "price" };
  /** @param {FormEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    make((choice.template ?? "").replace("{price}", event.target.price.valueAsNumber));
  };
  /** @param {string} sign @param {string} verb @param {number} steps */
  const stepper = (sign, verb, steps) =>
    button(
      sign,
      ({ currentTarget }) =>
        /** @type {HTMLButtonElement} */ (currentTarget).form?.price.stepUp(steps),
      {
        "aria-label": `${verb} the price`,
        "data-repeats": true,
      },
    );
  return h(
    "form.row",
    { onsubmit, key: `${version} ${choice.text}` },
    stepper("−", "Lower", -1),
    h("input", { ...field, "aria-label": "Price" }),
    stepper("+", "Raise", 1),
    h("button.primary", label),
    h("small", `up to ${range.max}`, detail && `; ${detail}`),
  );
}

/** @param {string} hex @param {Api.Choice} choice */
export const tokenLabel = (hex, { label, city }) =>
  label + (city ? `, ${cityName(hex, city)}` : "");

/** The sheet with the lays and tokens that are legal on one hex. @param {string} hex @param {Api.Moment} now */
export function offerOn(hex, { about, status }) {
  const here = status.choices.filter((c) => onMap(c) && c.hex === hex);
  if (!here.length) return closeSheet();
  const tiles = here.filter((choice) => choice.tile);
  const tokens = here.filter((choice) => !choice.tile);
  openSheet(placeLabel(hex), () => {
    if (board.moment?.about.version !== about.version) return null;
    selectHex(hex);
    const [first] = tiles;
    return [
      first &&
        h("p.note", first.cost ? `A tile here costs ${first.cost}.` : "A tile here is free."),
      first?.reason && h("p.note", first.reason),
      h(
        "div.tiles",
        tiles.map((choice) => tileButton(choice.tile ?? "", take(choice), { svg: choice.svg })),
      ),
      tokens.map((choice) => button(tokenLabel(hex, choice), take(choice), { class: "primary" })),
    ];
  });
}
