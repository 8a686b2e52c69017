// A board as the end of a link: "#board=", then its JSON, deflated with a checksum, in base64url.
// Links are kept and passed on, so every release must read this form.

import { facts } from "./facts.js";

export const PREFIX = "board=";
const LONGEST_LINK = 8000; // characters; a full board takes about 900
const LARGEST_BOARD = 64_000; // bytes, once it is inflated

export class BadLink extends Error {}

/** @param {BlobPart} bytes @param {CompressionStream} transform @returns {ReadableStream<Uint8Array<ArrayBuffer>>} */
const piped = (bytes, transform) => new Blob([bytes]).stream().pipeThrough(transform);

/** @typedef {{pins?: Api.Route[], guessed?: Record<string, number[]>}} Extras */

/** @param {{position: Position, from: string, edited: boolean} & Extras} content */
export async function linkTo(content) {
  const packed = piped(JSON.stringify(content), new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(String.fromCharCode(...bytes));
  const text = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  // The page's own path may be the key to a served game.
  return new URL(`${facts.guest_path ?? ""}#${PREFIX}${text}`, location.href).href;
}

/** Stops just over the `limit`, as a short link can unpack to any size.
 * @param {string} binary @param {CompressionFormat} format @param {number} limit */
export async function unpack(binary, format, limit) {
  const bytes = Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
  const reader = piped(bytes, new DecompressionStream(format)).getReader();
  const pieces = [];
  for (let size = 0; size <= limit; ) {
    const { done, value } = await reader.read();
    if (done) break;
    pieces.push(value);
    size += value.length;
  }
  return new Blob(pieces);
}

/** @param {string} text what follows the prefix
 * @returns {Promise<{position: object, from?: unknown, edited?: unknown} & Extras>} */
export async function readLink(text) {
  const tooLarge = new BadLink("it is too large to hold a board");
  if (text.length > LONGEST_LINK) throw tooLarge;
  try {
    // Chat programs break long links, and take in the full stop behind them.
    const bare = decodeURIComponent(text).replace(/\s|[.,;:!?)>"']+$/g, "");
    const binary = atob(bare.replaceAll("-", "+").replaceAll("_", "/"));
    const json = await unpack(binary, "deflate", LARGEST_BOARD);
    if (json.size > LARGEST_BOARD) throw tooLarge;
    const content = { pins: [], guessed: {}, ...JSON.parse(await json.text()) };
    const known = Object.keys(content.guessed).every((hex) => Object.hasOwn(facts.hexes, hex));
    const lists = [content.pins, ...Object.values(content.guessed)].every(Array.isArray);
    if (content.position.constructor === Object && known && lists) return content;
  } catch (error) {
    if (error === tooLarge) throw error;
  }
  throw new BadLink("it is damaged or cut short");
}
