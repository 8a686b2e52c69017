// Opening files: chosen, dropped or pasted. The engine tells what each one is.

import { replaceBoard } from "./board.js";
import { button, byId, h } from "./dom.js";
import { call, Refusal } from "./engine.js";
import { reviewGame } from "./review-state.js";
import { attempt, goTo, notify, openSheet, slot } from "./shell.js";
import { noteGame } from "./sources.js";

/** @type {((text: string) => unknown)[]} */
const textHandlers = [];

/** `handler` sees pasted or dropped text first, and returns true if it takes it.
 * @param {(text: string) => unknown} handler */
export function onText(handler) {
  textHandlers.push(handler);
}

export const openButton = (label = "Open…", attributes = {}) => [
  button(label, () => byId("file").click(), attributes),
  button("Paste…", () => openSheet("Paste a link, a game or a board", pasteForm)),
  slot("open"),
];

/** Show what `api/open` has found. @param {Json} opened its answer, with a `name` */
export function take({ name, position, game, about }) {
  if (game) {
    noteGame({ name, about, position });
    reviewGame(name, game);
  } else replaceBoard(position, { name });
  goTo(game ? "review" : "calculator");
}

/** @param {Blob | string} content @param {string} [name] */
export function openFile(content, name = content instanceof File ? content.name : "Pasted text") {
  notify(null);
  const options = { label: `Opening ${name}…`, lane: "open" };
  /** @param {Blob | string} file */
  const open = async (file) => take({ name, ...(await call("open", new Blob([file]), options)) });
  return attempt(async () => {
    try {
      await open(content);
    } catch (error) {
      // A game that breaks off comes with its moves so far.
      if (!(error instanceof Refusal && error.details.game)) throw error;
      await open(error.details.game);
      notify(`${name}: ${error.message}`, { label: "Close", run: () => {} });
    }
  }, name);
}

/** @param {string} text */
function openText(text) {
  if (text && !textHandlers.some((handler) => handler(text))) openFile(text);
}

/** A phone pastes only into a field. */
function pasteForm() {
  /** @param {Json} event */
  const onsubmit = (event) => {
    event.preventDefault();
    openText(event.target.elements.text.value.trim());
  };
  const field = {
    name: "text",
    rows: 4,
    required: true,
    autocapitalize: "off",
    spellcheck: "false",
  };
  return h(
    "form.stack",
    { onsubmit },
    h("textarea", { ...field, "aria-label": "A link, a game or a board" }),
    h("button.primary", "Open it"),
    h("p.note", "It may be a shared board, a game's link on 18xx.games, or the text of a file."),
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
