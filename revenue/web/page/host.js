// What only a served page does: open a game of 18xx.games by its link, and follow it.
// A bundle has a file of its own in this one's place.

import { h, toggle } from "./core/dom.js";
import { Cancelled, call, Refusal } from "./core/engine.js";
import { facts } from "./core/facts.js";
import { openFile, take } from "./core/open.js";
import { reviewed } from "./core/review-state.js";
import { attempt, banner, notify } from "./core/shell.js";
import { noteGame } from "./core/sources.js";
import { slice } from "./core/store.js";

const FETCH_SECONDS = 45; // the server gives up on the site within this

/** `name` is that of the review which is kept up to date, and `version` the site's last answer. */
const following = slice("following", { link: "", name: "", version: "" }, { keep: "tab" });
const look = slice("site-look", { time: "" });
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
    try {
      const { name, opened } = await call("link", { link }, options);
      stop();
      if (opened) take(name, opened);
    } catch (error) {
      // A game that breaks off comes with its moves so far.
      if (!(error instanceof Refusal && error.details.game)) throw error;
      await openFile(error.details.game, "Game from 18xx.games");
      notify(error.message, { label: "Close", run: () => {} });
    }
  }, "Not opened");
}

/** @param {string} link @param {string} name */
function follow(link, name) {
  banner("following", null);
  following.set({ link, name, version: "" });
  lookAfresh();
}

function lookAfresh() {
  movedAt = Date.now();
  lookIn(facts.following.least - (Date.now() - askedAt) / 1000);
}

function giveUp() {
  const { link, name } = following;
  stop();
  const text = `${name} is no longer followed, as nothing has moved for hours.`;
  banner("following", text, { label: "Follow again", run: () => follow(link, name) });
}

function stop() {
  clearTimeout(timer);
  banner("following", null);
  look.set({ time: "" });
  following.set({ link: "", name: "", version: "" });
}

/** @param {number} seconds @param {number} [wait] the pause that a failure would double */
function lookIn(seconds, wait = facts.following.least) {
  clearTimeout(timer);
  timer = setTimeout(() => lookNow(wait), 1000 * Math.max(seconds, 0));
}

const isStillReviewed = () => reviewed.name === following.name && !reviewed.inPlay;

/** @param {number} wait */
async function lookNow(wait) {
  const { link, name, version } = following;
  if (!isStillReviewed()) return stop();
  if (document.hidden) return; // until the tab is shown again
  if (quietSeconds() >= facts.following.give_up) return giveUp();
  askedAt = Date.now();
  const options = { quiet: true, lane: "following", seconds: FETCH_SECONDS };
  const reply = await call("link", { link, known: version }, options).catch(
    (/** @type {Error} */ error) => error,
  );
  if (reply instanceof Cancelled || following.link !== link) return;
  if (!isStillReviewed()) return stop();
  if (reply instanceof Error) return backOff(reply, wait);
  banner("following", null);
  look.set({ time: new Date().toLocaleTimeString() });
  following.set({ version: reply.version });
  const { game, about, position } = reply.opened ?? {};
  if (game && about && position) {
    movedAt = Date.now();
    noteGame({ name, about, position, followed: true });
    reviewed.set({ game });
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

/** @param {string} name @param {Api.Moment} now */
function followButton(name, { about, status }) {
  const id = about.id.match(/^site (\d+)$/)?.[1];
  const on = Boolean(following.link) && isStillReviewed();
  if (!id || reviewed.inPlay || (status.finished && !on)) return null;
  const change = on ? stop : () => follow(`https://18xx.games/game/${id}`, name);
  const looked = look.time ? ` Last look: ${look.time}.` : "";
  const note = on ? `Looking every ${pause()} s.${looked}` : "Keep up with the game's moves.";
  return h("div.bar", h("p.note", note), toggle(on ? "Following" : "Follow", on, change));
}

function start() {
  if (following.link) lookAfresh();
  document.addEventListener("visibilitychange", () => {
    if (following.link && !document.hidden) lookAfresh();
  });
}

/** @type {Host} */
export const host = { start, openLink, followButton };
