// The switch for the names and coordinates of the box.

import { h } from "../dom.js";
import { extendRequests } from "../engine.js";
import { labels } from "../labels.js";
import { mount, onLink } from "../shell.js";

// The engine then draws its maps and words its sentences in the box's labels.
extendRequests(() => labels.box && { labels: "box" });

// `18eu serve --labels box` gives such a link.
onLink("labels=", (name) => labels.set({ box: name === "box" }));

mount("settings", () => {
  const onchange = () => labels.set({ box: !labels.box });
  const box = h("input", { type: "checkbox", checked: labels.box, onchange });
  return h("label", box, "Names and coordinates of the box");
});
