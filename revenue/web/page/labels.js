// Whether the page shows the names, colours and coordinates of the box. names.js applies them.

import { slice } from "./store.js";

export const labels = slice("labels", { box: false }, { keep: "browser" });
