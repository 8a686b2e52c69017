// Shares the requests among the workers. One worker is enough until long work holds it up: then a
// second one answers the taps meanwhile, and goes again when it has been idle for a while.

/**
 * @typedef {{status: number, data: unknown}} Reply
 * @typedef {"first visit" | "warm" | "cold"} Start
 * @typedef {{start: Start} | {route: string, body: Blob | string, wanted?: string}} Order
 * @typedef {{progress?: Progress, ready?: true, reply?: string,
 *   failed?: "download" | "python"}} News
 * @typedef {{route: string, body: Blob | string, signal?: AbortSignal,
 *   onProgress?: (progress: Progress) => void, resolve: (reply: Reply) => void,
 *   reject: (reason: unknown) => void}} Job
 * @typedef {{worker: Worker, start: Start, startedAt: number, ready: boolean, job?: Job,
 *   timer?: number, wanted?: string}} Member `wanted` is the address whose end cancels its work
 */

const MOST_WORKERS = 2;
const LEAST_WAIT = 400; // milliseconds that a request waits before a second worker is started
const LONGEST_WAIT = 2500;
const STOP_MILLISECONDS = 1500; // cancelled work gets this long to notice, and is then killed
const IDLE_MILLISECONDS = 30_000;
const STARTING = { done: 0, total: 0, text: "Starting" };
const STARTED = { done: 0, total: 0, text: "" };
const FAILURES = {
  download: "Part of the program has not arrived. Check the connection, then try again or reload.",
  python: "The program has failed in this browser. WebAssembly may be off, or memory short.",
};

/** @type {Set<Member>} */
const pool = new Set();
/** @type {Set<Job>} */
const queue = new Set();
/** @type {Start} */
let way = isKept() ? "warm" : "first visit";
let canRevoke = true;
/** @type {number | undefined} */
let growing;
/** A device that is slow to start a worker is slow at all work, and gains less by another. */
let wait = LEAST_WAIT;

/** @type {(value?: unknown) => void} */
let markStarted;
/** Resolves once the first worker is ready. */
export const started = new Promise((resolve) => {
  markStarted = resolve;
});

function isKept() {
  try {
    return Boolean(navigator.serviceWorker.controller);
  } catch {
    return false; // the browser has no service workers, or forbids them
  }
}

/**
 * @param {Pick<Job, "route" | "body" | "signal" | "onProgress">} request
 * @returns {Promise<Reply>}
 */
export function submit(request) {
  return new Promise((resolve, reject) => {
    const job = { ...request, resolve, reject };
    job.signal?.throwIfAborted();
    job.signal?.addEventListener("abort", () => cancel(job));
    queue.add(job);
    handOut();
    if (![...pool].some((member) => member.ready)) job.onProgress?.(STARTING);
  });
}

export function startWorker() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Member} */
  const member = { worker, start: way, startedAt: performance.now(), ready: false };
  worker.onmessage = ({ data }) => hear(member, data);
  worker.onerror = ({ message }) => fail(member, message ? "python" : "download");
  worker.postMessage({ start: way });
  pool.add(member);
}

/** @param {Member} member */
function stopWorker(member) {
  clearTimeout(member.timer);
  member.worker.onmessage = member.worker.onerror = null;
  member.worker.terminate();
  revoke(member);
  pool.delete(member);
}

function handOut() {
  for (const member of pool) {
    const [job] = queue;
    if (job && member.ready && !member.job) begin(member, job);
  }
  if (!queue.size) {
    clearTimeout(growing);
    growing = undefined;
  } else if (!pool.size) startWorker();
  else if (pool.size < MOST_WORKERS && [...pool].every((member) => member.job)) {
    growing ??= setTimeout(grow, wait);
  }
}

function grow() {
  growing = undefined;
  if (queue.size && pool.size < MOST_WORKERS) startWorker();
}

/**
 * @param {Member} member
 * @param {Job} job
 */
function begin(member, job) {
  clearTimeout(member.timer);
  queue.delete(job);
  member.job = job;
  if (canRevoke) member.wanted ??= URL.createObjectURL(new Blob());
  member.worker.postMessage({ route: job.route, body: job.body, wanted: member.wanted });
}

/** @param {Member} member */
function revoke(member) {
  if (member.wanted) URL.revokeObjectURL(member.wanted);
  member.wanted = undefined;
}

/** @param {Job} job */
function cancel(job) {
  job.reject(job.signal?.reason);
  queue.delete(job);
  const member = [...pool].find((busy) => busy.job === job);
  if (!member) return;
  revoke(member);
  member.timer = setTimeout(() => {
    stopWorker(member);
    if (!pool.size) startWorker();
    handOut();
  }, STOP_MILLISECONDS);
}

/**
 * @param {Member} member
 * @param {News} news
 */
function hear(member, { progress, ready, reply, failed }) {
  if (failed) return fail(member, failed);
  if (progress) {
    for (const job of member.job ? [member.job] : queue) {
      if (!job.signal?.aborted) job.onProgress?.(progress);
    }
    return;
  }
  if (ready) noteReady(member);
  const { job } = member;
  if (job && reply) job.resolve(JSON.parse(reply));
  else if (job && !job.signal?.aborted) {
    canRevoke = false; // nobody has cancelled, so the host's policy forbids the worker to see blobs
    revoke(member);
    queue.add(job);
  }
  Object.assign(member, { ready: true, job: undefined });
  clearTimeout(member.timer);
  member.timer = setTimeout(() => [...pool][0] === member || stopWorker(member), IDLE_MILLISECONDS);
  handOut();
}

/** @param {Member} member */
function noteReady({ startedAt }) {
  markStarted();
  for (const job of queue) job.onProgress?.(STARTED);
  if (way === "first visit") way = "warm";
  wait = Math.min(Math.max((performance.now() - startedAt) / 2, LEAST_WAIT), LONGEST_WAIT);
}

/**
 * A worker that has failed is never used again. The next request starts another.
 * @param {Member} member
 * @param {keyof typeof FAILURES} cause
 */
function fail(member, cause) {
  stopWorker(member);
  const error = new Error(FAILURES[cause]);
  member.job?.reject(error);
  if (member.ready) return handOut();
  if (pool.size) return; // the other worker will get to the queue
  if (cause === "python" && member.start !== "cold") {
    way = "cold"; // snapshots are an experimental part of Pyodide
    return startWorker();
  }
  for (const job of queue) job.reject(error);
  queue.clear();
}
