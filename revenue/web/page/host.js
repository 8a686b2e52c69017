// What only a served page does: open a game of 18xx.games by its link, and follow it.
// A bundle has a file of its own in this one's place.

import { toggle } from "./core/dom.js";
import { Cancelled, call, Refusal } from "./core/engine.js";
import { facts } from "./core/facts.js";
import { brokenOff, take } from "./core/open.js";
import { update } from "./core/recent.js";
import { attempt, banner, notify, onceShown } from "./core/shell.js";
import { slice } from "./core/store.js";
import { grow, openItem, set, siteId, subject } from "./core/subject.js";

const FETCH_SECONDS = 45; // the server gives up on the site within this

/** The item that is being kept up to date, with the site's last answer and its time. */
const following = slice("look", { key: "", version: "", time: "" });
let timer = 0;
let askedAt = Date.now(); // a reload may have come just after a request
let movedAt = Date.now();

const quietSeconds = () => (Date.now() - movedAt) / 1000;

/** A tenth of the time for which nothing has moved, so a move is seen soon while people play. */
const pause = () =>
  Math.round(Math.min(Math.max(quietSeconds() / 10, facts.following.least), facts.following.most));

/** @param {string} link */
function openLink(link) {
  notify(null);
  const options = { label: "Fetching the game…", lane: "open", seconds: FETCH_SECONDS };
  return attempt(async () => {
    askedAt = Date.now();
    const { opened, cut } = await call("link", { link }, options).then(
      (reply) => ({ opened: reply.opened, cut: "" }),
      brokenOff,
    );
    if (opened) take(opened, { name: `Game ${siteId(opened.about)}`, cut, fetched: true });
  }, "Not opened");
}

const isFollowed = () => openItem()?.key === following.key && subject().followed;

function lookAfresh() {
  movedAt = Date.now();
  lookIn(facts.following.least - (Date.now() - askedAt) / 1000);
}

function giveUp() {
  const { key, name } = subject();
  stop();
  const text = `${name} is no longer followed, as nothing has moved for hours.`;
  const again = () => {
    banner("following", null);
    update(key, { followed: true });
  };
  banner("following", text, { label: "Follow again", run: again });
}

/** Until the followed game is open again. */
function rest() {
  clearTimeout(timer);
  banner("following", null);
  following.set({ key: "", version: "", time: "" });
}

function stop() {
  update(following.key, { followed: false });
  rest();
}

/** @param {number} seconds @param {number} [wait] the pause that a failure would double */
function lookIn(seconds, wait = facts.following.least) {
  clearTimeout(timer);
  timer = setTimeout(() => lookNow(wait), 1000 * Math.max(seconds, 0));
}

/** @param {number} wait */
async function lookNow(wait) {
  if (!isFollowed()) return rest();
  if (document.hidden) return; // until the tab is shown again
  if (quietSeconds() >= facts.following.give_up) return giveUp();
  askedAt = Date.now();
  const { key, name, about: before } = subject();
  const request = { link: `https://18xx.games/game/${siteId(before)}`, known: following.version };
  const options = { quiet: true, lane: "following", seconds: FETCH_SECONDS };
  const reply = await call("link", request, options).catch((/** @type {Error} */ error) => error);
  if (reply instanceof Cancelled || following.key !== key) return;
  if (reply instanceof Error) return backOff(reply, wait);
  banner("following", null);
  following.set({ version: reply.version, time: new Date().toLocaleTimeString() });
  const { game, about } = reply.opened ?? {};
  if (game && about) {
    movedAt = Date.now();
    grow(key, game, about);
  }
  if (!reply.over) return lookIn(pause(), pause());
  stop();
  notify(`${name} is over.`);
}

/** A move that cannot be replayed may yet be undone, so that too is waited out.
 * @param {Error} error @param {number} wait */
function backOff(error, wait) {
  const details = error instanceof Refusal ? error.details : { retry_after: 0, game: "" };
  if (details.retry_after === undefined && !details.game) {
    stop();
    return notify(`No longer following ${error.message}`, { label: "Close", run: () => {} });
  }
  const longer = Math.max(Math.min(2 * wait, facts.following.most), details.retry_after ?? 0);
  const text = `This may not be the latest move (${error.message}). Next try in ${longer} s.`;
  banner("following", text, { label: "Stop following", run: stop });
  lookIn(longer, longer);
}

/** It also sets the following going, for a game that was left while it was followed.
 * @param {Api.Moment} now */
function followButton({ status }) {
  const { key, about, own, at, followed } = subject();
  const over = status.finished && at === null;
  if (!/^\d+$/.test(siteId(about) ?? "") || own || (over && !followed)) return null;
  if (followed && following.key !== key) {
    onceShown(() => {
      following.set({ key, version: "", time: "" });
      lookAfresh();
    });
  }
  const looked = following.time ? ` Last look: ${following.time}.` : "";
  const title = followed ? `Looking every ${pause()} s.${looked}` : "Keep up with the game's moves";
  const change = followed ? stop : () => set({ followed: true });
  return toggle(followed ? "Following" : "Follow", followed, change, { class: "small", title });
}

function start() {
  document.addEventListener("visibilitychange", () => {
    if (following.key && !document.hidden) lookAfresh();
  });
}

/** @type {Host} */
export const host = { start, openLink, followButton };
