// The one way to the engine: waiting, progress, cancelling, timeouts, failure and retry.
// Only transport.js knows where the engine runs. docs/reference.md lists the routes.

import { send, timed } from "../transport.js";
import { painted } from "./frames.js";
import { labels } from "./labels.js";
import { changed } from "./store.js";

const GRACE_SECONDS = 8; // beyond the time that a request may search for
const LONGEST_SEARCH = 30; // for a request that sets no limit
const KEPT_ANSWERS = 40;

/** The engine has said no, and would say so again. */
export class Refusal extends Error {
  /** @param {number} status @param {Api.Refusal} details */
  constructor(status, details) {
    super(details.plain ?? details.error);
    this.status = status;
    this.details = details;
  }
}

/** No answer came. Asking again may help. */
export class Failure extends Error {}

export class Cancelled extends Failure {}

/**
 * @typedef {keyof Api.Requests} Route
 * @typedef {{label?: string, lane?: string, quiet?: boolean, seconds?: number, progress?: Progress,
 *   cancel: () => void}} Job
 */

/** @template [T=unknown] @typedef {{value?: T, error?: Error, job?: Job, retry: () => void}} Answer */

/** The requests that are under way. @type {Set<Job>} */
export const jobs = new Set();
/** By request, the least recently used first. @type {Map<string, Answer>} */
const answers = new Map();
/** What the view being drawn has asked for, and whether it is worth a short wait.
 * @type {Map<string, boolean>} */
let wanted = new Map();
let foreseeing = false;

/** A file goes as it is, and anything else as JSON. @param {object} [body] */
function complete(body) {
  return labels.box && body && !(body instanceof Blob) ? { ...body, labels: "box" } : body;
}

/** A game's text is long, so in a key a number stands for it. @type {Map<unknown, number>} */
const games = new Map();
let gamesSeen = 0;

/** @param {object} [body] */
function textOf(body) {
  if (!body || !("game" in body)) return JSON.stringify(body);
  const game = games.get(body.game) ?? gamesSeen++;
  games.delete(body.game);
  games.set(body.game, game);
  const [oldest] = games.keys();
  if (games.size > KEPT_ANSWERS) games.delete(oldest);
  return JSON.stringify({ ...body, game });
}

/** @param {Route} route @param {object} [body] */
const keyOf = (route, body) => route + textOf(body);

/** @param {Route} route @param {object | undefined} body @param {Omit<Job, "cancel">} options */
function start(route, body, options, lazy = false) {
  const control = new AbortController();
  const { signal } = control;
  /** @type {Job} */
  const job = { ...options, cancel: () => control.abort(new Cancelled("Cancelled.")) };
  const { time_limit: limit = LONGEST_SEARCH } = /** @type {{time_limit?: number}} */ (body ?? {});
  const seconds = GRACE_SECONDS + (options.seconds ?? limit);
  let timer = 0;
  const rewind = () => {
    clearTimeout(timer);
    const hung = () => control.abort(new Failure("The engine has not answered in time."));
    if (timed) timer = setTimeout(hung, 1000 * seconds);
  };
  /** @param {Progress} progress */
  const onProgress = (progress) => {
    if (!jobs.has(job)) return;
    job.progress = progress;
    rewind();
    changed();
  };
  jobs.add(job);
  rewind();
  /** @type {Promise<never>} */
  const stopped = new Promise((_, stop) => signal.addEventListener("abort", stop));
  const ask = () => send(route, body, { signal, onProgress });
  const done = Promise.race([lazy ? painted().then(ask) : ask(), stopped])
    .then(readReply, (error) => {
      throw signal.aborted ? signal.reason : new Failure(error.message);
    })
    .finally(() => {
      clearTimeout(timer);
      jobs.delete(job);
    });
  return { job, done };
}

/** @param {{status: number, data: unknown}} reply */
function readReply({ status, data }) {
  if (status === 200) return data;
  const refusal = /** @type {Api.Refusal | null} */ (data);
  if (status < 500 && status !== 408 && refusal?.error) throw new Refusal(status, refusal);
  throw new Failure(refusal?.error ?? "The engine has failed.");
}

/**
 * Ask once, from a handler. `label` is shown with a way to cancel if the answer takes long.
 * A call cancels the earlier ones of its `lane`. Nobody waits for a `quiet` one.
 * `seconds` is how long the engine may work, if the request has no `time_limit`.
 * @template {Route} R @param {R} route @param {Api.Requests[R]} [body] @param {Omit<Job, "cancel">} [options]
 */
export function call(route, body, options = {}) {
  for (const job of jobs) if (options.lane && job.lane === options.lane) job.cancel();
  const started = start(route, complete(body), { label: "Working…", ...options });
  const done = /** @type {Promise<Api.Answers[R]>} */ (started.done);
  if (options.quiet) return done;
  changed();
  return done.finally(changed);
}

/**
 * Ask from a view. An answer is found by its request, so it is never shown for another state.
 * The page is drawn again when it comes. Nothing is held back for a `lazy` one, and it is sent only
 * after the next frame, which so has the processor to itself.
 * @template {Route} R @param {R} route @param {Api.Requests[R]} body @param {{lazy?: boolean}} [options]
 */
export function query(route, body, { lazy = false } = {}) {
  const request = complete(body);
  const key = keyOf(route, request);
  const answer = answers.get(key) ?? begin(route, request, lazy);
  if (answer.job && !foreseeing) answer.job.quiet = false;
  answers.delete(key);
  answers.set(key, answer);
  wanted.set(key, !lazy || Boolean(wanted.get(key)));
  return /** @type {Answer<Api.Answers[R]>} */ (answer);
}

/** @param {Route} route @param {object | undefined} request @param {boolean} lazy */
function begin(route, request, lazy) {
  const { job, done } = start(route, request, { quiet: foreseeing }, lazy);
  /** @type {Answer} */
  const answer = { job, retry };
  /** @param {Partial<Answer>} outcome */
  const settle = (outcome) => {
    Object.assign(answer, outcome, { job: undefined });
    if (!job.quiet) changed();
  };
  done.then(
    (value) => settle({ value }),
    (error) => settle({ error }),
  );
  return answer;
}

/** Ask again for all that has failed: what fails together mostly has one cause. */
function retry() {
  for (const [key, { error }] of answers) if (error) answers.delete(key);
  changed();
}

/** Spare a query whose answer is known.
 * @template {Route} R @param {R} route @param {Api.Requests[R]} body @param {Api.Answers[R]} value */
export function remember(route, body, value) {
  const key = keyOf(route, complete(body));
  answers.get(key)?.job?.cancel();
  answers.set(key, { value, retry });
}

/** Requests that begin with the fields of `after` get the answers of those with `before`, which the
 * engine has said to mean the same. @param {object} before @param {object} after */
export function carryOver(before, after) {
  const [old, renewed] = [before, after].map((fields) => textOf(fields).slice(0, -1));
  for (const [key, answer] of [...answers]) {
    const start = key.indexOf("{");
    if (!key.startsWith(old, start)) continue;
    answers.delete(key);
    answers.set(key.slice(0, start) + renewed + key.slice(start + old.length), answer);
  }
}

/**
 * Draw a view, and cancel the queries that it no longer makes.
 * @template T @param {() => T} view @returns {{drawn: T, incomplete: boolean}}
 */
export function withQueries(view) {
  wanted = new Map();
  const drawn = view();
  dropUnwanted();
  return { drawn, incomplete: isIncomplete() };
}

/** Whether an answer to these queries is due. All others then give way. @param {() => void} ask */
export function awaits(ask) {
  wanted = new Map();
  ask();
  if (!isIncomplete()) return false;
  dropUnwanted();
  return true;
}

/** Make queries that no view needs yet, in place of the last such. @param {() => unknown} ask */
export function inAdvance(ask) {
  [wanted, foreseeing] = [new Map(), true];
  try {
    ask();
  } finally {
    foreseeing = false;
  }
  for (const [key, { job }] of answers) if (job?.quiet && !wanted.has(key)) drop(key);
}

const isIncomplete = () => [...wanted].some(([key, hold]) => hold && answers.get(key)?.job);

function dropUnwanted() {
  for (const [key, answer] of answers) {
    if (!wanted.has(key) && !(answer.value && answers.size <= KEPT_ANSWERS)) drop(key);
  }
}

/** @param {string} key */
function drop(key) {
  answers.get(key)?.job?.cancel();
  answers.delete(key);
}
