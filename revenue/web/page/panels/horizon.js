// The three kinds of advice on track: for this turn, for several, and for the whole map.

import { h, toggle } from "../core/dom.js";
import { slice } from "../core/store.js";

const KINDS = { turn: "This turn", plan: "Plan", heat: "Heat map" };

export const horizon = slice("horizon", { kind: "turn" }, { keep: "tab" });

export const horizonTabs = () =>
  h(
    "div.row.horizons",
    Object.entries(KINDS).map(([kind, label]) =>
      toggle(label, kind === horizon.kind, () => horizon.set({ kind })),
    ),
  );
