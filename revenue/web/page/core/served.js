// The FILE of `18eu serve`. Other devices and programs may change it, so the page keeps looking.

import { deviceId, randomId } from "./device.js";
import { Cancelled, call, Failure, Refusal } from "./engine.js";
import { facts } from "./facts.js";
import { putQuestion } from "./questions.js";
import { add, recent, update } from "./recent.js";
import { attempt, banner, goTo, notify, page } from "./shell.js";
import { slice } from "./store.js";
import { continues, grow, openItem, select, siteId, subject } from "./subject.js";

const LOOK_MILLISECONDS = 1000;

export const served = slice("served", {
  /** As the server last described it. @type {Api.File | null} */
  file: null,
  key: "", // of its item in the list
  requests: 0, // for changes, that are under way
  failures: 0, // of the latest looks
  trouble: "", // why they failed
});

/** Whether the moves of the open game go to the file. */
export const isInFile = () => Boolean(served.file?.writable) && openItem()?.key === served.key;

/** The seats of the open game, if it is the served one. */
export const devicesNow = () => (isInFile() ? served.file?.devices : undefined);

/** Whether this device moves for a seat of the open game. @param {number} seat */
export const playsHere = (seat) => devicesNow()?.plays.includes(seat) ?? !subject().bots[seat];

/** Whether a seat's questions are asked here. A scorer plays more seats than it answers for.
 * @param {number} seat */
export const answersHere = (seat) => devicesNow()?.answers.includes(seat) ?? !subject().bots[seat];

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
 * @param {Api.File} file */
function seeFile(file) {
  const { name, game, about, position, bots, writable, error } = file;
  const [known, news] = [served.file?.devices, file.devices?.news];
  if (known && news && !news.own && news.id !== known.news?.id)
    notify(news.text, { label: "Close", run: () => {} });
  banner("file", (!writable && error) || null);
  if (!position) {
    const last = recent().find((item) => item.file === name);
    return served.set({ file, key: served.key || (last?.key ?? "") });
  }
  const watched = openItem()?.key === served.key;
  const content = game ? { game, own: writable } : { position };
  const { key } = itemFor(file) ?? add({ name, file: name, ...content });
  if (game && about) grow(key, game, about);
  if (bots) update(key, { bots });
  if (watched && key !== served.key) select(key);
  served.set({ file, key });
}

async function lookAtFile() {
  const before = served.file;
  try {
    const request = { device: deviceId(), known: before?.stamp };
    const { file } = await call("file", request, { quiet: true, seconds: 0 });
    if (served.failures) served.set({ failures: 0, trouble: "" });
    if (served.file !== before || served.requests) return; // a change is newer than this answer
    if (file) seeFile(file);
    askIfAsked();
  } catch (error) {
    if (!(error instanceof Failure || error instanceof Refusal)) throw error;
    const trouble = error instanceof Refusal ? error.message : "the server does not answer";
    served.set({ failures: served.failures + 1, trouble });
  }
}

async function keepLooking() {
  if (!document.hidden) await lookAtFile();
  setTimeout(keepLooking, LOOK_MILLISECONDS);
}

const askIfAsked = () => putQuestion(served.file?.devices, answerQuestion);

/** @param {string} question its id @param {boolean} agree */
export const answerQuestion = (question, agree) =>
  attempt(() => changeFile("answer", { question, agree }));

/**
 * Resolves to the answer, which `take` gets first, or to null after saying why there is none. If no
 * reply comes, the very same request is offered again, and the server does it at most once.
 * @template {"move" | "answer" | "sit" | "bots"} R
 * @param {R} route @param {Omit<Api.Requests[R], "device" | "request">} fields
 * @param {(answer: Api.Answers[R]) => void} [take]
 */
export function changeFile(route, fields, take) {
  const ids = { device: deviceId(), request: randomId() };
  const request = /** @type {Api.Requests[R]} */ ({ ...fields, ...ids });
  const byBot = "bot_move" in fields;
  const label = byBot ? "The bot is thinking…" : "Saving…";
  /** @returns {Promise<Api.Answers[R] | null>} */
  const send = async () => {
    try {
      served.set({ requests: served.requests + 1 });
      const answer = await call(route, request, { label }).finally(() =>
        served.set({ requests: served.requests - 1 }),
      );
      take?.(answer);
      if (answer.file) seeFile(answer.file);
      askIfAsked();
      return answer;
    } catch (error) {
      const overtaken = error instanceof Refusal && error.status === 409;
      if (error instanceof Cancelled || !(overtaken || error instanceof Failure)) throw error;
      const before = served.file;
      await lookAtFile();
      if (byBot) {
        if (!overtaken && !served.failures && served.file === before) throw error; // the bot failed
      } else if (overtaken) notify(`Not done: ${error.message}.`);
      else {
        const text = "No reply has come. Trying again is safe: nothing is done twice.";
        notify(text, { label: "Try again", run: () => attempt(send) });
      }
      return null;
    }
  };
  return send();
}

/** The link that `serve` prints opens its file. A reload keeps what the player has done since. */
export async function takeServed() {
  const { file } = facts;
  if (!file) return;
  seeFile(file);
  await keepLooking();
  if (page.served === file.serving || !served.key) return;
  page.set({ served: file.serving });
  select(served.key);
  goTo(file.writable ? "play" : "run");
}
