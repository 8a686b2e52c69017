// Ways out when the browser will not keep the work, or when what it has kept cannot be shown.

import { button, download, h } from "../core/dom.js";
import { isInFile } from "../core/served.js";
import { onceShown } from "../core/shell.js";
import { hasUnkeptWork, slice } from "../core/store.js";
import { openItem } from "../core/subject.js";

/** @param {string} label @param {string | Position} content the text of a game, or a board */
export function saveButton(label, content, attributes = {}) {
  const save = () =>
    typeof content === "string"
      ? download("game.json", content)
      : download("position.json", JSON.stringify(content, null, 1));
  return button(label, save, attributes);
}

/** The subject as it is stored, which needs no engine. */
export function rescue() {
  const { game, position } = openItem() ?? {};
  const content = game ?? position;
  return (
    content && saveButton(`Download the ${game ? "game" : "board"}`, content, { class: "small" })
  );
}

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

const WORTH_KEEPING = 20; // moves

const playsHere = () =>
  openItem()?.own && (openItem()?.about?.moves ?? 0) > WORTH_KEEPING && !isInFile();

/** A game takes hours, so its players are told once where they cannot miss it. */
const warningIsDue = () => lasting.refused && playsHere() && !warned.ofStorage;

export function storageBanner() {
  if (hasUnkeptWork()) {
    const text = "This browser will not keep your work: its storage is full or switched off.";
    return h("div", h("p", text), rescue());
  }
  if (playsHere() || openItem()?.edited) onceShown(askToKeep);
  const close = button("OK", () => warned.set({ ofStorage: true }), { class: "small" });
  return warningIsDue() && h("div", riskOfLoss(), rescue(), close);
}

export function storageNote() {
  const inBanner = hasUnkeptWork() || warningIsDue();
  return lasting.refused && !inBanner && h("div.row.note", riskOfLoss(), rescue());
}
