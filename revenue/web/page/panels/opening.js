// The ways in for a file or a link: chosen, dropped or pasted.

import { button, byId, h } from "../core/dom.js";
import { openFile } from "../core/open.js";
import { openSheet } from "../core/shell.js";
import { host } from "../host.js";
import { takeLink } from "./share.js";

export const openButton = (label = "Open…", paste = true) => [
  button(label, () => byId("file").click()),
  paste && button("Paste…", () => openSheet("Paste a link, a game or a board", pasteForm)),
];

/** @param {string} text */
function openText(text) {
  const [, board] = text.match(/^\S*#board=(.*)/s) ?? [];
  if (board !== undefined) takeLink(board);
  else if (/^<?(https?:\/\/|(www\.)?18xx\.games\/)\S*$/i.test(text)) host.openLink(text);
  else if (text) openFile(text);
}

/** A phone pastes only into a field. */
export function pasteForm() {
  /** @param {FormEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    openText(event.target.text.value.trim());
  };
  const field = {
    name: "text",
    rows: 3,
    placeholder: "A game's link on 18xx.games, a shared board, or the text of a file",
    required: true,
    autocapitalize: "off",
    spellcheck: "false",
  };
  return h(
    "form.stack",
    { onsubmit },
    h("textarea", { ...field, "aria-label": "A link, a game or a board" }),
    h("button.primary", "Open it"),
  );
}

/** @param {DataTransfer | null} data */
function receive(data) {
  if (data?.files.length) openFile(data.files[0]);
  else openText(data?.getData("text/plain").trim() ?? "");
}

export function watchFiles() {
  const input = /** @type {HTMLInputElement} */ (byId("file"));
  const takeChosen = () => {
    if (input.files?.length) openFile(input.files[0]);
    input.value = "";
  };
  input.addEventListener("change", takeChosen);
  takeChosen(); // one may have been chosen while the page was starting
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    receive(event.dataTransfer);
  });
  document.addEventListener("paste", ({ target, clipboardData }) => {
    if (!(target instanceof Element && target.matches("input, textarea"))) receive(clipboardData);
  });
}
