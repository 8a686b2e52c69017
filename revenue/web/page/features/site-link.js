// Opens a game of 18xx.games by its link, and follows it. The server does the fetching.

import { h, toggle } from "../dom.js";
import { Cancelled, call, Refusal } from "../engine.js";
import { facts } from "../facts.js";
import { onText, openFile, take } from "../open.js";
import { reviewed } from "../review-state.js";
import { attempt, banner, mount, notify } from "../shell.js";
import { noteGame } from "../sources.js";
import { slice } from "../store.js";
import { hasServer } from "../transport.js";

const FETCH_SECONDS = 45; // the server gives up on the site within this
const LOOKS_LIKE_A_LINK = /^<?(https?:\/\/|(www\.)?18xx\.games\/)\S*$/i;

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
      const opened = await call("link", { link }, options);
      stop();
      take(opened);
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
  const reply = await call("link", { link, known: version }, options).catch((error) => error);
  if (reply instanceof Cancelled || following.link !== link) return;
  if (!isStillReviewed()) return stop();
  if (reply instanceof Error) return backOff(reply, wait);
  banner("following", null);
  look.set({ time: new Date().toLocaleTimeString() });
  following.set({ version: reply.version });
  if (reply.game) {
    movedAt = Date.now();
    const seen = { name, about: reply.about, position: reply.position, followed: true };
    noteGame(seen);
    reviewed.set({ game: reply.game });
  }
  if (!reply.over) return lookIn(pause(), pause());
  stop();
  notify(`${name} is over.`);
}

/** A move that cannot be replayed may yet be undone, so that too is waited out.
 * @param {Error} error @param {number} wait */
function backOff(error, wait) {
  const details = error instanceof Refusal ? error.details : { retry_after: 0 };
  if (details.retry_after === undefined && !details.game) {
    stop();
    return notify(`No longer following ${error.message}`, { label: "Close", run: () => {} });
  }
  const longer = Math.max(Math.min(2 * wait, facts.following.most), details.retry_after ?? 0);
  const text = `This may not be the latest move (${error.message}). Next try in ${longer} s.`;
  banner("following", text, { label: "Stop following", run: stop });
  lookIn(longer, longer);
}

/** @param {{name: string, about: Json, status: Json}} context */
function followButton({ name, about, status }) {
  const id = about.id.match(/^site (\d+)$/)?.[1];
  const on = Boolean(following.link) && isStillReviewed();
  if (!id || reviewed.inPlay || (status.finished && !on)) return null;
  const change = on ? stop : () => follow(`https://18xx.games/game/${id}`, name);
  const looked = look.time ? ` Last look: ${look.time}.` : "";
  const note = on ? `Looking every ${pause()} s.${looked}` : "Keep up with the game's moves.";
  return h("div.bar", h("p.note", note), toggle(on ? "Following" : "Follow", on, change));
}

onText((text) => LOOKS_LIKE_A_LINK.test(text) && Boolean(openLink(text)));
mount("now", (context) => hasServer && followButton(context));
if (following.link) lookAfresh();
document.addEventListener("visibilitychange", () => {
  if (following.link && !document.hidden) lookAfresh();
});
