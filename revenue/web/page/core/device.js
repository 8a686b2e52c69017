// The name by which `18eu serve` knows this browser, and so its seat. No other device sees it.

import { slice } from "./store.js";

/** `crypto.randomUUID` is missing on a page that comes over plain HTTP. */
export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("");

const device = slice("device", { id: "" }, { keep: "browser" });

export function deviceId() {
  if (!device.id) device.set({ id: randomId() });
  return device.id;
}
