// Whether the page shows the names, colours and coordinates of the box. names.js applies them.

import { slice } from "./store.js";

// `18eu bundle --labels box` marks its page so. A player's own choice goes before that.
const box = document.documentElement.dataset.labels === "box";

export const labels = slice("labels", { box }, { keep: "browser" });
