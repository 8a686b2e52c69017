// The FILE of `18eu serve`. Other pages and programs may change it, so the page keeps looking.

import { call } from "./engine.js";
import { facts } from "./facts.js";
import { add, recent, update } from "./recent.js";
import { banner, goTo, page } from "./shell.js";
import { slice } from "./store.js";
import { continues, grow, openItem, select, siteId } from "./subject.js";

const LOOK_MILLISECONDS = 2000;

/** The file as `api/file` last described it, and the key of its item in the list. */
export const served = slice("served", {
  file: /** @type {Api.File | null} */ (null),
  key: "",
  saving: false,
});

/** Whether the moves of the open game go to the file. */
export const isInFile = () => Boolean(served.file?.writable) && openItem()?.key === served.key;

/** The item that holds the file's content at some stage. Moves are taken back from it only where
 * this page has seen that happen. @param {Api.File} file */
function itemFor({ name, game, about, position, writable }) {
  return recent().find((item) => {
    if (item.file !== name) return false;
    if (!game || !item.game) return JSON.stringify(item.position) === JSON.stringify(position);
    if (siteId(about) && !writable) return item.about?.id === about?.id;
    return continues(game, item.game) || (item.key === served.key && continues(item.game, game));
  });
}

/** A file that now holds something else gets a new item, and the old one stays in the list.
 * @param {Api.File | null} file */
export function seeFile(file) {
  if (!file) return;
  const { name, game, about, position, bots, writable, error } = file;
  banner("file", error ?? null);
  if (!position) return served.set({ file });
  const watched = openItem()?.key === served.key;
  const content = game ? { game, own: writable } : { position };
  const { key } = itemFor(file) ?? add({ name, file: name, ...content });
  if (game && about) grow(key, game, about);
  if (bots) update(key, { bots });
  if (watched && key !== served.key) select(key);
  served.set({ file, key });
}

/** @param {Api.FileRequest} [request] */
export async function lookAtFile(request = {}) {
  const before = served.file;
  const body = { known: before?.stamp, ...request };
  const { file } = await call("file", body, { quiet: true, seconds: 5 });
  // A move made meanwhile is newer than this answer.
  if (file && served.file === before && !served.saving) seeFile(file);
}

/** A server that has just started knows no bots. It takes ours if its game is still theirs. */
function seatsToRestore() {
  const { game, bots = [] } = recent().find(({ key }) => key === served.key) ?? {};
  const unseated = served.file?.writable && !served.file.bots;
  return unseated && game && bots.some(Boolean) ? { restore: { game, bots } } : {};
}

async function keepLooking() {
  // A look that fails changes nothing, and the next one may succeed.
  if (!document.hidden) await lookAtFile(seatsToRestore()).catch(() => {});
  setTimeout(keepLooking, LOOK_MILLISECONDS);
}

/** The link that `serve` prints opens its file. A reload keeps what the player has done since. */
export function takeServed() {
  const { file } = facts;
  if (!file) return;
  seeFile(file);
  keepLooking();
  if (page.served === file.serving || !served.key) return;
  page.set({ served: file.serving });
  select(served.key);
  goTo(file.writable ? "play" : "run");
}
