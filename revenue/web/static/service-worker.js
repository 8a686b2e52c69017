// Keeps one whole version of the bundle for use offline. `18eu bundle` puts VERSION and FILES, the
// hash of each file by its path, above this. So the file changes whenever the bundle does, which
// is how the browser learns of an update.

const SCOPE = self.registration.scope;
const PREFIX = `18eu ${SCOPE} `; // other bundles, and other programs, may share this host
const CACHE = PREFIX + VERSION;
const HASH = "x-18eu-hash";
const PAGE = "index.html";
// A host that does not know a type sends a wrong one, and the browser then refuses the file.
const TYPES = { html: "text/html", js: "text/javascript", css: "text/css", svg: "image/svg+xml" };

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "");
  const path = address.slice(SCOPE.length) || PAGE;
  const ours = Object.hasOwn(FILES, path) || /^app-[0-9a-f]+\//.test(path);
  if (event.request.method === "GET" && address.startsWith(SCOPE) && ours) {
    event.respondWith(answer(path, event.request));
  }
});

self.addEventListener("message", (event) => event.waitUntil(greet(event)));

/** If one file is missing or wrong, or there is no room, the version before stays in use. */
async function install() {
  try {
    await fill();
  } catch (error) {
    const failed = error?.name === "QuotaExceededError" ? "room" : "download";
    for (const page of await openPages()) page.postMessage({ failed });
    throw error;
  }
  // A page that is open keeps its own version, whose files lie in a folder of their own.
  await self.skipWaiting();
}

async function fill() {
  const kept = await keptByHash();
  const get = (path) => kept.get(FILES[path])?.clone().blob() ?? download(path);
  const files = await Promise.all(Object.keys(FILES).map(async (path) => [path, await get(path)]));
  const isNew = !(await caches.has(CACHE));
  const cache = await caches.open(CACHE);
  try {
    for (const [path, content] of files) {
      const type = TYPES[path.split(".").pop()] ?? content.type;
      const headers = { "Content-Type": type, [HASH]: FILES[path] };
      await cache.put(SCOPE + path, new Response(content, { headers }));
    }
  } catch (error) {
    if (isNew) await caches.delete(CACHE);
    throw error;
  }
}

/** An update downloads only what has changed. */
async function keptByHash() {
  const kept = new Map();
  for (const name of await ourCaches()) {
    for (const response of await (await caches.open(name)).matchAll()) {
      kept.set(response.headers.get(HASH), response);
    }
  }
  return kept;
}

async function download(path) {
  // The browser's own cache saves a second download on a first visit, but it may be stale.
  for (const cache of ["default", "reload"]) {
    const response = await fetch(SCOPE + path, { cache });
    const content = await response.blob();
    if (response.ok && (await isRight(path, content))) return content;
  }
  throw new Error(`${path} is not the file of version ${VERSION}`);
}

async function isRight(path, content) {
  // Some hosts add lines of their own to a page.
  if (path === PAGE) return (await content.text()).includes(`app-${VERSION}/`);
  const bytes = await content.arrayBuffer();
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  bytes.transfer?.(0); // frees it at once, as Python runs in the same process
  return [...hash].map((byte) => byte.toString(16).padStart(2, "0")).join("") === FILES[path];
}

async function answer(path, request) {
  const where = Object.hasOwn(FILES, path) ? { cacheName: CACHE } : {};
  return (await caches.match(SCOPE + path, where).catch(() => undefined)) ?? fetch(request);
}

/** A page tells its version, and hears ours once all our files are surely there. */
async function greet({ source, data }) {
  const cache = await caches.open(CACHE);
  // Another program on this host, or the browser, may have emptied the cache.
  if ((await cache.keys()).length < Object.keys(FILES).length) {
    const mended = await fill().then(
      () => true,
      () => false,
    );
    if (!mended) return source.postMessage({ failed: "download" });
  }
  const { installing, waiting } = self.registration;
  if (data.version === VERSION && (await openPages()).length === 1 && !installing && !waiting) {
    for (const name of await ourCaches()) if (name !== CACHE) await caches.delete(name);
  }
  source.postMessage({ version: VERSION });
}

async function openPages() {
  const pages = await self.clients.matchAll({ includeUncontrolled: true });
  return pages.filter((page) => page.url.startsWith(SCOPE));
}

async function ourCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX));
}
