// Takes a request to Python in a worker. In a bundle this stands in for page/transport.js.

import { mostBytes } from "./build.js";
import { startWorker, submit } from "./pool.js";
import start from "./start.js";

/** A worker is never away, and says so itself if it fails. */
export const timed = false;

startWorker();

/**
 * @param {string} route
 * @param {unknown} body
 * @param {Pick<import("./pool.js").Job, "signal" | "onProgress">} [options]
 * @returns {Promise<import("./pool.js").Reply>}
 */
export async function send(route, body, options = {}) {
  // Python gave this answer when the bundle was made, so the map need not wait for it to start.
  if (route === "start") return { status: 200, data: JSON.parse(start) };
  // One byte over the limit is enough for Python to refuse a file, however large it is. JSON goes
  // as text, since a blob takes a detour through the browser's main process.
  const whole = body instanceof Blob ? body : (JSON.stringify(body) ?? "");
  return submit({ route, body: whole.slice(0, mostBytes + 1), ...options });
}
