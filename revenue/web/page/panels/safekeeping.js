// Ways out when the browser will not keep the work, or when what it has kept cannot be shown.

import { board, undo } from "../core/board.js";
import { button, download, h } from "../core/dom.js";
import { match } from "../core/match.js";
import { onceShown } from "../core/shell.js";
import { hasUnkeptWork, slice } from "../core/store.js";
import { openButton } from "./opening.js";

export const saveBoard = () => download("position.json", JSON.stringify(board.position, null, 1));

export const saveGame = () => download("game.json", match.game ?? "");

const gameDownload = () => button("Download the game", saveGame, { class: "small" });

const downloads = () => [
  button("Download the board", saveBoard, { class: "small" }),
  match.game && gameDownload(),
];

const lasting = slice("lasting", { asked: false, refused: false });
const warned = slice("warned", { ofStorage: false }, { keep: "browser" });

/** Firefox puts this question to the player, so it waits until there is work to lose. */
async function askToKeep() {
  if (lasting.asked) return;
  lasting.set({ asked: true });
  lasting.set({ refused: !(await navigator.storage?.persist?.().catch(() => false)) });
}

function riskOfLoss() {
  const installed = matchMedia("(display-mode: standalone)").matches;
  const way = installed ? "" : ", or add the page to your Home Screen";
  return h(
    "p",
    `This browser may delete your work, as Safari does after a week. Download it${way}.`,
  );
}

const playsHere = () => Boolean(match.game) && !match.inFile;

/** A game takes hours, so its players are told once where they cannot miss it. */
const warningIsDue = () => lasting.refused && playsHere() && !warned.ofStorage;

export function storageBanner() {
  if (hasUnkeptWork()) {
    const text = "This browser will not keep your work: its storage is full or switched off.";
    return h("div", h("p", text), downloads());
  }
  if (playsHere() || board.source.edited) onceShown(askToKeep);
  const close = button("OK", () => warned.set({ ofStorage: true }), { class: "small" });
  return warningIsDue() && h("div", riskOfLoss(), gameDownload(), close);
}

export function storageNote() {
  const inBanner = hasUnkeptWork() || warningIsDue();
  return lasting.refused && !inBanner && h("div.row.note", riskOfLoss(), downloads());
}

export const rescue = () => h("div.row", button("Undo", undo), openButton(), downloads());
