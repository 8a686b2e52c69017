// Explains a page that cannot start. This is a plain script, so it runs where modules do not.

addEventListener(
  "error",
  ({ target }) => {
    if (target instanceof HTMLScriptElement) {
      explain("Part of the page has not arrived. Check the connection, and reload.");
    }
  },
  true,
);

addEventListener("DOMContentLoaded", () => explain(""));

/** @param {string} otherwise */
function explain(otherwise) {
  let text = otherwise;
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) {
    text = "This page needs a newer browser, with WebAssembly switched on.";
  }
  if (location.protocol === "file:") {
    text =
      "A browser will not run this page from a file. Put its folder on a web host, or run " +
      "'python3 -m http.server' in the folder and open the address that it prints.";
  }
  if (!text) return;
  const note = document.createElement("p");
  note.setAttribute("role", "alert");
  note.textContent = text;
  document.body.replaceChildren(note);
}
