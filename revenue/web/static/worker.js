// Runs Python off the page's thread, one request at a time. pool.js is the other end.

import { sizes, unpackedSizes } from "./build.js";
import { startPython } from "./python.js";

/** @typedef {import("./pool.js").Order} Order */
/** @typedef {import("./pool.js").News} News */

const FOLDER = new URL(".", import.meta.url).href;
const SNAPSHOT = "snapshot.bin";
const PATIENCE_MILLISECONDS = 1500;
const fromHost = fetch;
const utf8 = new TextEncoder();
/** @type {Record<string, number>} */
const received = {};
/** @type {Foreign} */
let serve;

/** @param {News} news */
const tell = (news) => postMessage(news);

/** A file did not arrive, so starting in another way would not help. */
class Missing extends Error {}

/** @param {MessageEvent<Order>} event */
globalThis.onmessage = async ({ data: order }) => {
  try {
    if ("start" in order) {
      await start(order.start);
      tell({ ready: true });
    } else {
      const { route, body, wanted } = order;
      const bytes =
        body instanceof Blob ? new Uint8Array(await body.arrayBuffer()) : utf8.encode(body);
      tell({ reply: serve(route, bytes, reporter(wanted)) });
    }
  } catch (error) {
    console.warn(error);
    tell({ failed: error instanceof Missing ? "download" : "python" });
  }
};

/** @param {import("./pool.js").Start} way */
function start(way) {
  return new Promise((started, failed) => {
    const snapshot = way === "cold" ? undefined : snapshotIfQuick(way === "first visit");
    const archive = bytesOf("package.bin");
    const library = bytesOf("python_stdlib.zip");
    const machine = bytesOf("pyodide.asm.wasm.bin");
    // Pyodide only logs it when its own downloads fail, and then waits for ever.
    const all = Promise.all([snapshot, archive, library, machine]);
    all.catch(failed);
    globalThis.fetch = async (address) => {
      const name = String(address).slice(FOLDER.length);
      if (name === "python_stdlib.zip") return new Response(await library);
      if (name === "pyodide.asm.wasm") return new Response(); // it is compiled below
      const other = download(name).then((body) => new Response(body));
      other.catch(failed);
      return other;
    };
    const compiled = machine.then((bytes) => WebAssembly.compile(bytes).finally(() => free(bytes)));
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const module = await compiled;
      const instance = WebAssembly.instantiate(module, imports);
      instance.catch(failed);
      return { module, instance: await instance };
    };
    Promise.all([all, compiled])
      .then(async ([[memory]]) => {
        const python = await startPython(FOLDER, archive, { _loadSnapshot: memory });
        if (memory) free(memory);
        const host = python.pyimport("revenue.web.worker");
        host.wake();
        serve = host.serve;
      })
      .then(started, failed);
  });
}

/**
 * On a slow line the snapshot takes longer to come than it saves, so a first visit does without.
 * @param {boolean} overNetwork
 */
async function snapshotIfQuick(overNetwork) {
  const giveUp = new AbortController();
  const judge = () => {
    if ((received[SNAPSHOT] ?? 0) > sizes[SNAPSHOT] / 3) return;
    giveUp.abort();
    delete sizes[SNAPSHOT];
  };
  if (overNetwork) setTimeout(judge, PATIENCE_MILLISECONDS);
  try {
    return await bytesOf(SNAPSHOT, giveUp.signal);
  } catch {
    return undefined; // Python starts without it, only more slowly
  }
}

/**
 * The file as it streams in, unpacked.
 * @param {string} name
 * @param {AbortSignal} [signal]
 */
async function download(name, signal) {
  const missing = () => Promise.reject(new Missing(name));
  const response = await fromHost(FOLDER + name, { signal }).catch(missing);
  if (!response.ok || !response.body) return missing();
  const reader = response.body.getReader();
  /** @param {ReadableStreamDefaultController} stream */
  const pull = async (stream) => {
    const { done, value } = await reader.read().catch(missing);
    if (done) return stream.close();
    count(name, value.length);
    stream.enqueue(value);
  };
  // It does not wait for the unpacking, or a slow processor would pass for a slow line.
  const counted = new ReadableStream({ pull }, { highWaterMark: Number.POSITIVE_INFINITY });
  return name.endsWith(".bin") ? counted.pipeThrough(new DecompressionStream("gzip")) : counted;
}

/**
 * Collected in one place, since `Response.arrayBuffer` would hold a large file three times over.
 * @param {string} name
 * @param {AbortSignal} [signal]
 */
async function bytesOf(name, signal) {
  const reader = (await download(name, signal)).getReader();
  const bytes = new Uint8Array(unpackedSizes[name]);
  for (let filled = 0; ; ) {
    const { done, value } = await reader.read().catch(() => Promise.reject(new Missing(name)));
    if (done && filled === bytes.length) return bytes;
    if (done || filled + value.length > bytes.length) throw new Missing(name);
    bytes.set(value, filled);
    filled += value.length;
    if (value.length === value.buffer.byteLength) free(value);
  }
}

/** At once, where the browser can: Pyodide keeps hold of the snapshot. @param {Uint8Array} bytes */
const free = ({ buffer }) => /** @type {Foreign} */ (buffer).transfer?.(0);

let told = 0;

/**
 * @param {string} name
 * @param {number} bytes
 */
function count(name, bytes) {
  received[name] = (received[name] ?? 0) + bytes;
  if (performance.now() - told < 100) return;
  told = performance.now();
  let [done, total] = [0, 0];
  for (const [file, size] of Object.entries(sizes)) {
    done += received[file] ?? 0;
    total += size;
  }
  tell({ progress: { done, total, text: "Starting" } });
}

/**
 * While Python runs no message gets in, and shared memory needs headers that a file host does not
 * send. But the page can revoke the address of a blob, and that can be seen from here at any time.
 * @param {string | undefined} wanted
 * @returns {(done: number, total: number, text: string) => boolean}
 */
function reporter(wanted) {
  return (done, total, text) => {
    tell({ progress: { done, total, text } });
    if (!wanted) return true;
    try {
      const probe = new XMLHttpRequest();
      probe.open("GET", wanted, false);
      probe.send();
      return true;
    } catch {
      return false;
    }
  };
}
