// Opens a game of 18xx.games by its link, and follows it. The server does the fetching.

import { button, h, toggle } from "../dom.js";
import { Cancelled, call, Refusal } from "../engine.js";
import { onText, openFile, take } from "../open.js";
import { reviewed } from "../review-state.js";
import { attempt, banner, mount, notify, openSheet } from "../shell.js";
import { noteGame } from "../sources.js";
import { slice } from "../store.js";
import { hasServer } from "../transport.js";

const POLL_SECONDS = 10; // what the site's robots.txt asks for
const LONGEST_WAIT = 300;
const FETCH_SECONDS = 45; // the server gives up on the site within this
const LOOKS_LIKE_A_LINK = /^<?(https?:\/\/|(www\.)?18xx\.games\/)\S*$/i;

/** `name` is that of the review which is kept up to date, and `version` the site's last answer. */
const following = slice("following", { link: "", name: "", version: "" }, { keep: "tab" });
const look = slice("site-look", { time: "" });
let timer = 0;
let askedAt = Date.now(); // a reload may have come just after a request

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
  following.set({ link, name, version: "" });
  lookIn(POLL_SECONDS - (Date.now() - askedAt) / 1000);
}

function stop() {
  clearTimeout(timer);
  banner("following", null);
  look.set({ time: "" });
  following.set({ link: "", name: "", version: "" });
}

/** @param {number} seconds @param {number} [wait] the pause that a failure would double */
function lookIn(seconds, wait = POLL_SECONDS) {
  clearTimeout(timer);
  timer = setTimeout(() => lookNow(wait), 1000 * Math.max(seconds, 0));
}

const isStillReviewed = () => reviewed.name === following.name && !reviewed.inPlay;

/** @param {number} wait */
async function lookNow(wait) {
  const { link, name, version } = following;
  if (!isStillReviewed()) return stop();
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
    const seen = { name, about: reply.about, position: reply.position, followed: true };
    noteGame(seen);
    reviewed.set({ game: reply.game });
  }
  if (!reply.over) return lookIn(POLL_SECONDS);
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
  const longer = Math.max(Math.min(2 * wait, LONGEST_WAIT), details.retry_after ?? 0);
  const text = `This may not be the latest move (${error.message}). Next try in ${longer} s.`;
  banner("following", text, { label: "Stop following", run: stop });
  lookIn(longer, longer);
}

function linkForm() {
  /** @param {Json} event */
  const onsubmit = (event) => {
    event.preventDefault();
    openLink(event.target.elements.link.value);
  };
  const field = { name: "link", required: true, inputmode: "url", autocapitalize: "off" };
  const example = "https://18xx.games/game/12345";
  return h(
    "form.stack",
    { onsubmit },
    h("input", { ...field, placeholder: example, "aria-label": "The game's link" }),
    h("button.primary", "Open the game"),
    h("p.note", "You can also paste a link anywhere on this page. The game is only read."),
  );
}

/** @param {{name: string, about: Json, status: Json}} context */
function followButton({ name, about, status }) {
  const id = about.id.match(/^site (\d+)$/)?.[1];
  const on = Boolean(following.link) && isStillReviewed();
  if (!id || reviewed.inPlay || (status.finished && !on)) return null;
  const change = on ? stop : () => follow(`https://18xx.games/game/${id}`, name);
  const looked = look.time ? ` Last look: ${look.time}.` : "";
  const note = on ? `Looking every ${POLL_SECONDS} s.${looked}` : "Keep up with the game's moves.";
  return h("div.bar", h("p.note", note), toggle(on ? "Following" : "Follow", on, change));
}

onText((text) => LOOKS_LIKE_A_LINK.test(text) && Boolean(openLink(text)));
mount("open", () => {
  const open = () => openSheet("A game from 18xx.games", linkForm);
  return hasServer && button("From a link…", open);
});
mount("now", (context) => hasServer && followButton(context));
if (following.link) lookIn(POLL_SECONDS);
