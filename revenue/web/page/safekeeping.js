// Ways out when the browser will not keep the work, or when what it has kept cannot be shown.

import { board, undo } from "./board.js";
import { button, download, h } from "./dom.js";
import { match } from "./match.js";
import { openButton } from "./open.js";
import { mount } from "./shell.js";
import { hasUnkeptWork } from "./store.js";

export const saveBoard = () => download("position.json", JSON.stringify(board.position, null, 1));

export const saveGame = () => download("game.json", match.game ?? "");

const downloads = () => [
  button("Download the board", saveBoard, { class: "small" }),
  match.game && button("Download the game", saveGame, { class: "small" }),
];

mount(
  "banners",
  () =>
    hasUnkeptWork() &&
    h(
      "div",
      h("p", "This browser will not keep your work: its storage is full or switched off."),
      downloads(),
    ),
);

mount("rescue", () => h("div.row", button("Undo", undo), openButton(), downloads()));
