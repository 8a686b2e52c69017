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

/** Of what the page uses, these came last: to Safari, to Chrome and to Firefox, in that order. */
function isNewEnough() {
  return (
    "DecompressionStream" in window &&
    CSS.supports("color", "color-mix(in srgb, red, red)") &&
    CSS.supports("selector(:has(a))")
  );
}

/** @param {string} otherwise */
function explain(otherwise) {
  let text = otherwise;
  if (!isNewEnough()) {
    text =
      "This browser is too old for the page. It needs Safari 16.4, Chrome or Edge 112, or " +
      "Firefox 121. On an iPhone or iPad, every browser needs iOS 16.4.";
  }
  if (location.protocol === "file:") {
    text =
      "A browser will not run this page from a file. Put its folder on a web host, or run " +
      "'python -m http.server' in the folder and open the address that it prints.";
  }
  if (!text) return;
  const note = document.createElement("p");
  note.setAttribute("role", "alert");
  note.textContent = text;
  document.body.textContent = "";
  document.body.appendChild(note);
}
