// The auction's outcome in one go: who has which minors, and how much cash is left.

import { h, toggle } from "../core/dom.js";
import { allCompanies, colourOf, isMinor } from "../core/facts.js";
import { companyName, companyTag } from "../core/names.js";
import { slice } from "../core/store.js";
import { correct, quoted } from "./corrections.js";

const BLANK = {
  version: "",
  seat: 0,
  /** The seat of each minor. @type {Record<string, number>} */
  owners: {},
  /** By seat, as it was typed. @type {Record<number, string>} */
  cash: {},
};

const outcome = slice("auction", BLANK, { keep: "tab" });

/** @param {Api.Moment} now */
export function auctionForm({ status, about: { version } }) {
  const { seat: chosen, owners, cash } = outcome.version === version ? outcome : BLANK;
  /** @param {Partial<typeof BLANK>} changes */
  const change = (changes) => outcome.set({ version, seat: chosen, owners, cash, ...changes });
  const minors = allCompanies().filter(isMinor);
  /** @param {string} minor */
  const ownerOf = (minor) =>
    owners[minor] ?? status.players.findIndex((player) => player.minors.includes(minor));
  const ownedBy = (/** @type {number} */ seat) => minors.filter((name) => ownerOf(name) === seat);
  const tokens = minors.map((minor) => {
    const mine = ownerOf(minor) === chosen;
    return toggle(
      minor,
      mine,
      () => change({ owners: { ...owners, [minor]: mine ? -1 : chosen } }),
      {
        class: ownerOf(minor) < 0 || mine ? "token" : "token absent",
        "--colour": colourOf(minor),
        "aria-label": companyName(minor),
      },
    );
  });
  const lines = status.players.map(({ name }, seat) =>
    h(
      "div.bar.buyer",
      toggle(name, seat === chosen, () => change({ seat }), { class: "small" }),
      h("span.holdings", ownedBy(seat).map(companyTag)),
      h("input", {
        "aria-label": `Cash left to ${name}`,
        placeholder: "Cash left",
        inputmode: "numeric",
        required: true,
        value: cash[seat],
        oninput: (/** @type {FieldEvent} */ { target }) =>
          change({ cash: { ...cash, [seat]: target.value } }),
      }),
    ),
  );
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const held = (/** @type {number} */ seat) => ownedBy(seat).join(" ") || "none";
    correct(
      ...status.players.map(
        ({ name }, seat) => `player ${quoted(name)}: cash ${cash[seat]}, minors ${held(seat)}`,
      ),
    );
  };
  const unsold = ownedBy(-1).length;
  return h(
    "form.stack",
    { onsubmit },
    h("h2.prompt", `Tap the minors that ${status.players[chosen].name} bought`),
    h("div.token-rows", tokens),
    lines,
    h(
      "button.primary",
      { disabled: unsold > 0 },
      unsold ? `${unsold} without an owner` : "Start operating",
    ),
  );
}
