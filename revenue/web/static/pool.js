// Shares the requests among the workers. One worker is enough until long work holds it up: then a
// second one answers the taps meanwhile, and goes again when it has been idle for a while.

/**
 * @typedef {{status: number, data: unknown}} Reply
 * @typedef {"first visit" | "warm" | "cold"} Start
 * @typedef {{start: Start} | {route: string, body?: Blob, wanted?: string}} Order
 * @typedef {{progress?: Progress, downloaded?: true, ready?: true, reply?: string,
 *   memory?: number, failed?: "download" | "python"}} News
 * @typedef {{route: string, body?: Blob, signal?: AbortSignal, wanted?: string,
 *   onProgress?: (progress: Progress) => void, resolve: (reply: Reply) => void,
 *   reject: (reason: unknown) => void}} Job
 * @typedef {{worker: Worker, start: Start, ready: boolean, job?: Job, timer?: number}} Member
 */

const MOST_WORKERS = 2;
const QUEUE_MILLISECONDS = 400; // a request waits this long before a second worker is started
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

/** @type {(value?: unknown) => void} */
let markDownloaded;
/** Resolves once the first worker needs the network no more. */
export const downloaded = new Promise((resolve) => {
  markDownloaded = resolve;
});

/** The most that the memory of one worker's Python has grown to, in bytes. */
export let peakMemory = 0;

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
  const member = { worker, start: way, ready: false };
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
    growing ??= setTimeout(grow, QUEUE_MILLISECONDS);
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
  job.wanted = canRevoke ? URL.createObjectURL(new Blob()) : undefined;
  member.worker.postMessage({ route: job.route, body: job.body, wanted: job.wanted });
}

/** @param {Job} job */
function cancel(job) {
  job.reject(job.signal?.reason);
  queue.delete(job);
  const member = [...pool].find((busy) => busy.job === job);
  if (!member) return;
  if (job.wanted) URL.revokeObjectURL(job.wanted);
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
function hear(member, { progress, downloaded, ready, reply, memory, failed }) {
  if (failed) return fail(member, failed);
  if (downloaded) return markDownloaded();
  if (progress) {
    for (const job of member.job ? [member.job] : queue) {
      if (!job.signal?.aborted) job.onProgress?.(progress);
    }
    return;
  }
  if (ready) for (const job of queue) job.onProgress?.(STARTED);
  if (ready && way === "first visit") way = "warm";
  peakMemory = Math.max(peakMemory, memory ?? 0);
  const { job } = member;
  if (job?.wanted) URL.revokeObjectURL(job.wanted);
  if (job && reply) job.resolve(JSON.parse(reply));
  else if (job && !job.signal?.aborted) {
    canRevoke = false; // nobody has cancelled, so the host's policy forbids the worker to see blobs
    queue.add(job);
  }
  Object.assign(member, { ready: true, job: undefined });
  clearTimeout(member.timer);
  member.timer = setTimeout(() => [...pool][0] === member || stopWorker(member), IDLE_MILLISECONDS);
  handOut();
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
