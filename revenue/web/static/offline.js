// Has the browser keep the bundle for use offline, and says when a new version has arrived.

import { version } from "./build.js";
import { h } from "./core/dom.js";
import { openFile } from "./core/open.js";
import { banner } from "./core/shell.js";
import { slice } from "./core/store.js";
import { started } from "./pool.js";

const TOP = new URL("../", import.meta.url);
const STANDINGS = {
  saving: "This page is being saved for use offline.",
  saved: "This page works offline. To install it, use your browser's menu or its Share button.",
  insecure: "This page needs its host each time, because its address does not start with https.",
  forbidden: "This browser will not keep the page, so it does not work offline.",
  room: "This device has no room to keep the page for use offline.",
  download: "The page could not be saved for use offline. It will try again on the next visit.",
};
const offline = slice("offline", { standing: /** @type {keyof typeof STANDINGS} */ ("saving") });

export const offlineNote = () => [
  h("p.note", { id: "offline", "data-standing": offline.standing }, STANDINGS[offline.standing]),
  h(
    "p.note",
    "Everything is worked out on this device, and nothing is sent anywhere. ",
    h("a", { href: new URL("licences.txt", TOP).href, target: "_blank" }, "Licences"),
    ` · Version ${version}`,
  ),
];

/** @param {keyof typeof STANDINGS} standing */
function warn(standing) {
  // An update that fails changes nothing for the player.
  if (offline.standing === "saved" && standing !== "room") return;
  const text =
    offline.standing === "saved"
      ? "This device has no room for a new version."
      : STANDINGS[standing];
  if (offline.standing !== "saved") offline.set({ standing });
  banner("offline", text, { label: "OK", run: () => banner("offline", null) });
}

async function keep() {
  if (!isSecureContext) return offline.set({ standing: "insecure" });
  const workers = navigator.serviceWorker;
  const greet = () => workers.controller?.postMessage({ version });
  workers.addEventListener("controllerchange", greet);
  workers.onmessage = ({ data }) => {
    if (data.failed) return warn(data.failed);
    offline.set({ standing: "saved" });
    banner("offline", null);
    const reload = { label: "Reload", run: () => location.reload() };
    banner("update", data.version === version ? null : "A new version is ready.", reload);
  };
  greet();
  // On a first visit Python gets the line and the processor to itself, as the player is waiting for it.
  if (!workers.controller) await started;
  const registration = await workers.register(new URL("service-worker.js", TOP), {
    updateViaCache: "none",
  });
  const look = () => document.hidden || registration.update().catch(() => {}); // offline
  // An installed app may stay open for weeks.
  document.addEventListener("visibilitychange", look);
  addEventListener("online", look);
  if (registration.active) look();
  if (!workers.controller) registration.active?.postMessage({ version }); // a forced reload
}

export function workOffline() {
  // Only a download that has failed gives a TypeError once there are service workers at all.
  keep().catch((error) =>
    warn(error instanceof TypeError && "serviceWorker" in navigator ? "download" : "forbidden"),
  );

  // The system hands an installed app the files that are opened with it.
  Reflect.get(window, "launchQueue")?.setConsumer(
    async (/** @type {{files: FileSystemFileHandle[]}} */ { files }) => {
      if (files.length) openFile(await files[0].getFile());
    },
  );
}
