// Controls for the legal moves that the server lists. It also says how they are grouped.

import { button, h, select, toggle } from "./dom.js";
import { placeLabel } from "./facts.js";
import { selectHex } from "./map.js";
import { closeSheet, showSheet } from "./shell.js";
import { cityName, tileButton } from "./tile-picker.js";

const ON_TOP = ["pass", "bankrupt"];
const LONGEST_CHIP = 16; // characters

export const onMap = (choice) => choice.verb === "lay" || choice.verb === "token";

function groupBy(choices, key) {
  const groups = new Map();
  for (const choice of choices)
    groups.set(choice[key], [...(groups.get(choice[key]) ?? []), choice]);
  return [...groups];
}

/** `subjects` holds the chosen subject of each group, such as the minor to bid for. */
export function moveControls(choices, subjects, { play, redraw }) {
  const listed = choices.filter((choice) => !onMap(choice) && !ON_TOP.includes(choice.verb));
  const groups = groupBy(listed, "group").map(([group, members]) => {
    const bySubject = new Map(groupBy(members, "subject"));
    const chosen = bySubject.has(subjects[group]) ? subjects[group] : members[0].subject;
    const pick = (subject) => {
      subjects[group] = subject;
      redraw();
    };
    const picker = subjectPicker(group, [...bySubject.keys()].filter(Boolean), chosen, pick);
    const controls = bySubject.get(chosen).map((choice) => control(choice, play));
    return h("div.group", h("h3", group), picker, h("div.row", controls));
  });
  const tapping = choices.find(onMap);
  const top = choices.filter((choice) => ON_TOP.includes(choice.verb));
  return [
    tapping &&
      h(
        "p.note",
        `Tap a marked hex to ${tapping.verb === "lay" ? "lay a tile" : "place a token"}.`,
      ),
    h(
      "div.row",
      top.map((choice) => button(choice.label, () => play(choice, choice.text))),
    ),
    groups,
  ];
}

function subjectPicker(group, names, chosen, pick) {
  if (names.some((name) => name.length > LONGEST_CHIP)) {
    return select(
      group,
      names.map((name) => [name, name]),
      chosen,
      pick,
    );
  }
  const chip = (name) => toggle(name, name === chosen, () => pick(name), { class: "small" });
  return h("div.row", names.map(chip));
}

function control(choice, play) {
  const { range, label } = choice;
  const style = { class: choice.text !== "run none" && "primary" };
  if (!range) return button(label, () => play(choice, choice.text), style);
  const price = h("input", {
    type: "number",
    ...range,
    value: range.min,
    required: true,
    "aria-label": "Price",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    play(choice, choice.template.replace("{price}", price.valueAsNumber));
  };
  return h(
    "form.row",
    { onsubmit },
    button("−", () => price.stepDown(), { "aria-label": "Lower the price" }),
    price,
    button("+", () => price.stepUp(), { "aria-label": "Raise the price" }),
    h("button.primary", label),
    h("small", `up to ${range.max}`),
  );
}

/** The sheet with the lays and tokens that are legal on one hex. */
export function offerOn(hex, choices, play) {
  const here = choices.filter((choice) => onMap(choice) && choice.hex === hex);
  if (!here.length) return closeSheet();
  const take = (choice) => () => play(choice, choice.text);
  const tiles = here.filter((choice) => choice.tile);
  const tokens = here.filter((choice) => !choice.tile);
  const wording = (choice) => choice.label + (choice.city ? `, ${cityName(hex, choice.city)}` : "");
  showSheet(
    placeLabel(hex),
    tiles.length > 0 &&
      h("p.note", tiles[0].cost ? `A tile here costs ${tiles[0].cost}.` : "A tile here is free."),
    h(
      "div.tiles",
      tiles.map((choice) => tileButton(choice, take(choice))),
    ),
    tokens.map((choice) => button(wording(choice), take(choice), { class: "primary" })),
  );
  selectHex(hex);
}
