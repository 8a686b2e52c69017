// Opening and saving files. The browser does both; the server only reads what it is sent.

import { button, byId, h } from "./dom.js";

export const openButton = (label = "Open…", attributes = {}) =>
  button(label, () => byId("file").click(), attributes);

/** Call `open` with each file that is chosen, or dropped anywhere on the page. */
export function watchFiles(open) {
  byId("file").addEventListener("change", ({ target }) => {
    if (target.files.length) open(target.files[0]);
    target.value = "";
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer.files.length) open(event.dataTransfer.files[0]);
  });
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
