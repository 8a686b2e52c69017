// What stands at the foot of Home.

import { h } from "../core/dom.js";
import { labels } from "../core/labels.js";
import { chosenRules, rulesSelect } from "../core/rules.js";
import { host } from "../host.js";
import { storageNote } from "./safekeeping.js";

export function settings() {
  const onchange = () => labels.set({ box: !labels.box });
  const box = h("input", { type: "checkbox", checked: labels.box, onchange });
  return [
    h("label.one-line", "Rules for new boards", rulesSelect(chosenRules())),
    h("label", box, "Names and coordinates of the box"),
    storageNote(),
    host.settings?.(),
  ];
}
