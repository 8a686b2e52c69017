// What only a bundle does. It stands in for page/host.js.
//
// 18xx.games lets only its own pages fetch a game. So a bookmark runs there, and brings the game
// here after the # of a link, which the browser sends to no host.

import { mostBytes } from "./build.js";
import { button, h } from "./core/dom.js";
import { unpack } from "./core/link.js";
import { openFile } from "./core/open.js";
import { notify, openSheet } from "./core/shell.js";
import { offlineNote, workOffline } from "./offline.js";

const PREFIX = "from-site=";
const TITLE = "Open in 18EU";

/**
 * This runs on the site's page, so it may use nothing else of this file. Players keep it in their
 * bookmarks for years, so the link that it makes must go on working.
 * @param {string} link
 */
async function handOver(link) {
  const [, kind, id] = location.pathname.match(/^\/(game|hotseat)\/([\w-]+)/) ?? [];
  if (!id) return alert("Open a game on 18xx.games first, and then use this bookmark.");
  const tab = open();
  try {
    let text = kind === "hotseat" ? localStorage.getItem(id) : null;
    if (kind === "game") {
      const response = await fetch(`/api/game/${id}`, { credentials: "omit" });
      if (!response.ok) throw new Error(`the site answered with status ${response.status}`);
      text = await response.text();
    }
    if (!text) throw new Error("it is not there");
    const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
    const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
    const letters = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    const action = new URLSearchParams(location.search).get("action")?.match(/^\d+$/) ?? "";
    if (tab) tab.opener = null;
    (tab ?? window).location.href = `${link}${id},${action},${letters}`;
  } catch (error) {
    tab?.close();
    alert(`The game could not be fetched: ${error instanceof Error ? error.message : error}.`);
  }
}

const link = new URL(`../#${PREFIX}`, import.meta.url).href;
const bookmark = `javascript:${encodeURIComponent(`void(${handOver})(${JSON.stringify(link)})`)}`;

/** @param {string} ending of a link */
async function takeLink(ending) {
  if (!ending.startsWith(PREFIX)) return;
  const rest = ending.slice(PREFIX.length);
  const [, id, action, letters] = rest.match(/^([\w-]{1,40}),(\d{0,9}),(.+)$/) ?? [];
  const read = async () => unpack(atob(letters), "gzip", mostBytes);
  let game = id ? await read().catch(() => null) : null;
  if (!game)
    return notify("The game in this link is cut short or damaged. Use the bookmark again.");
  if (action) game = new Blob([(await game.text()).replace(/^{/, `{"at_action": ${+action}, `)]);
  await openFile(new File([game], `${id}.json`));
}

function explain() {
  /** @param {Event} event */
  const onclick = (event) => {
    event.preventDefault();
    notify("Drag it to your bookmarks, and use it on a game's page.");
  };
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(bookmark);
      notify("The bookmark's address is copied.");
    } catch {
      notify("This browser will not copy it. Select the address below, and copy that.");
    }
  };
  return [
    h(
      "p",
      "The site does not let this page fetch a game by its link. Drag this to your bookmarks bar. ",
      "On a game's page, one click then opens the game here.",
    ),
    h("p", h("a", { href: bookmark, onclick }, TITLE)),
    h(
      "p.note",
      "On a phone, bookmark any page, edit that bookmark, and paste this as its address.",
    ),
    button("Copy the address", copy),
    h("input", { readonly: true, value: bookmark, "aria-label": "The bookmark's address" }),
    h("p.note", "Or use Copy in the game's Tools tab on the site, and then Paste… here."),
  ];
}

const offer = () => openSheet("A game from 18xx.games", explain);

/** @type {Host} */
export const host = {
  start: workOffline,
  takeLink,
  openLink: offer,
  openButton: () => button("From 18xx.games…", offer),
  settings: offlineNote,
};
