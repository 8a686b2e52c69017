// Shares the requests among the workers. One worker is enough until long work holds it up: then a
// second one answers the taps meanwhile, and goes again when it has been idle for a while.

/**
 * @typedef {{done: number, total: number, text: string}} Progress
 * @typedef {{status: number, data: any}} Reply
 * @typedef {"first visit" | "warm" | "cold"} Start
 * @typedef {{start: Start} | {route: string, body?: Blob, wanted?: string}} Order
 * @typedef {{progress?: Progress, downloaded?: true, ready?: true, reply?: string,
 *   memory?: number, failed?: "download" | "python"}} News
 * @typedef {{route: string, body?: Blob, signal?: AbortSignal, wanted?: string,
 *   onProgress?: (progress: Progress) => void, resolve: (reply: Reply) => void,
 *   reject: (reason: unknown) => void}} Job
 * @typedef {{worker: Worker, start: Start, ready: boolean, job?: Job, timer?: number}} Lane
 */

const MOST_LANES = 2;
const QUEUE_MILLISECONDS = 400; // a request waits this long before a second worker is started
const STOP_MILLISECONDS = 1500; // cancelled work gets this long to notice, and is then killed
const IDLE_MILLISECONDS = 30_000;
const STARTING = { done: 0, total: 0, text: "Starting" };
const STARTED = { done: 0, total: 0, text: "" };
const FAILURES = {
  download: "Part of the program has not arrived. Check the connection, then try again or reload.",
  python: "The program has failed in this browser. WebAssembly may be off, or memory short.",
};

/** @type {Set<Lane>} */
const lanes = new Set();
/** @type {Set<Job>} */
const queue = new Set();
/** @type {Start} */
let way = isKept() ? "warm" : "first visit";
let canRevoke = true;
/** @type {number | undefined} */
let widening;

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
    share();
    if (![...lanes].some((lane) => lane.ready)) job.onProgress?.(STARTING);
  });
}

export function openLane() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Lane} */
  const lane = { worker, start: way, ready: false };
  worker.onmessage = ({ data }) => hear(lane, data);
  worker.onerror = ({ message }) => fail(lane, message ? "python" : "download");
  worker.postMessage({ start: way });
  lanes.add(lane);
}

/** @param {Lane} lane */
function closeLane(lane) {
  clearTimeout(lane.timer);
  lane.worker.onmessage = lane.worker.onerror = null;
  lane.worker.terminate();
  lanes.delete(lane);
}

function share() {
  for (const lane of lanes) {
    const [job] = queue;
    if (job && lane.ready && !lane.job) begin(lane, job);
  }
  if (!queue.size) {
    clearTimeout(widening);
    widening = undefined;
  } else if (!lanes.size) openLane();
  else if (lanes.size < MOST_LANES && [...lanes].every((lane) => lane.job)) {
    widening ??= setTimeout(widen, QUEUE_MILLISECONDS);
  }
}

function widen() {
  widening = undefined;
  if (queue.size && lanes.size < MOST_LANES) openLane();
}

/**
 * @param {Lane} lane
 * @param {Job} job
 */
function begin(lane, job) {
  clearTimeout(lane.timer);
  queue.delete(job);
  lane.job = job;
  job.wanted = canRevoke ? URL.createObjectURL(new Blob()) : undefined;
  lane.worker.postMessage({ route: job.route, body: job.body, wanted: job.wanted });
}

/** @param {Job} job */
function cancel(job) {
  job.reject(job.signal?.reason);
  queue.delete(job);
  const lane = [...lanes].find((busy) => busy.job === job);
  if (!lane) return;
  if (job.wanted) URL.revokeObjectURL(job.wanted);
  lane.timer = setTimeout(() => {
    closeLane(lane);
    if (!lanes.size) openLane();
    share();
  }, STOP_MILLISECONDS);
}

/**
 * @param {Lane} lane
 * @param {News} news
 */
function hear(lane, { progress, downloaded, ready, reply, memory, failed }) {
  if (failed) return fail(lane, failed);
  if (downloaded) return markDownloaded();
  if (progress) {
    for (const job of lane.job ? [lane.job] : queue) {
      if (!job.signal?.aborted) job.onProgress?.(progress);
    }
    return;
  }
  if (ready) for (const job of queue) job.onProgress?.(STARTED);
  if (ready && way === "first visit") way = "warm";
  peakMemory = Math.max(peakMemory, memory ?? 0);
  const { job } = lane;
  if (job?.wanted) URL.revokeObjectURL(job.wanted);
  if (job && reply) job.resolve(JSON.parse(reply));
  else if (job && !job.signal?.aborted) {
    canRevoke = false; // nobody has cancelled, so the host's policy forbids the worker to see blobs
    queue.add(job);
  }
  Object.assign(lane, { ready: true, job: undefined });
  clearTimeout(lane.timer);
  lane.timer = setTimeout(() => [...lanes][0] === lane || closeLane(lane), IDLE_MILLISECONDS);
  share();
}

/**
 * A worker that has failed is never used again. The next request starts another.
 * @param {Lane} lane
 * @param {keyof typeof FAILURES} cause
 */
function fail(lane, cause) {
  closeLane(lane);
  const error = new Error(FAILURES[cause]);
  lane.job?.reject(error);
  if (lane.ready) return share();
  if (lanes.size) return; // the other worker will get to the queue
  if (cause === "python" && lane.start !== "cold") {
    way = "cold"; // snapshots are an experimental part of Pyodide
    return openLane();
  }
  for (const job of queue) job.reject(error);
  queue.clear();
}
