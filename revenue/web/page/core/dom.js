// Builds elements. Text always goes in as text, never as markup.

import { listen, markAsWhole } from "./patch.js";

const SVG = "http://www.w3.org/2000/svg";
const KEPT_PICTURES = 300;

/** A copy costs a tenth of parsing. @type {Map<string, Element>} */
const parsed = new Map();

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Content} content @returns {Node[]} */
export function nodesOf(content) {
  return partsOf(content).map((part) => (typeof part === "string" ? new Text(part) : part));
}

/** @param {Content} content @param {(Node | string)[]} parts */
function partsOf(content, parts = []) {
  if (Array.isArray(content)) for (const each of content) partsOf(each, parts);
  else if (content instanceof Node) parts.push(content);
  else if ((content && content !== true) || content === 0) parts.push(String(content));
  return parts;
}

/** @template {Element} T @param {T} node @param {Content[]} children */
export function fill(node, ...children) {
  node.replaceChildren(...partsOf(children));
  return node;
}

/** @template {HTMLElement | SVGElement} T
 * @param {T} node @param {object} attributes @param {Content[]} children */
function build(node, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) {
    if (value === undefined || value === null) continue;
    if (key.startsWith("on")) listen(node, key.slice(2), value);
    else if (key.startsWith("--")) node.style.setProperty(key, value);
    else if (key.startsWith("aria-")) node.setAttribute(key, value);
    else if (value || value === 0) {
      node.setAttribute(key === "key" ? "data-key" : key, value === true ? "" : value);
    }
  }
  for (const part of partsOf(children)) node.append(part);
  return node;
}

/**
 * `h("p.note", {title: "…"}, "text")`; the attributes may be left out. A `key` tells an element
 * from its like when the page is drawn again.
 * @param {string} selector @param {(Content | object)[]} rest
 */
export function h(selector, ...rest) {
  const [name, ...classes] = selector.split(".");
  const node = document.createElement(name);
  if (classes.length) node.className = classes.join(" ");
  const attributes = rest[0]?.constructor === Object ? Object(rest.shift()) : {};
  return build(node, attributes, /** @type {Content[]} */ (rest));
}

/** An element whose content follows from `key` alone, and so is built only when that is new.
 * @param {string} selector @param {string} key @param {() => Content} content */
export function steady(selector, key, content) {
  const node = h(selector);
  markAsWhole(node, key, () => fill(node, content()));
  return node;
}

/** @param {string} name @param {object} [attributes] @param {Content[]} children */
export function shape(name, attributes = {}, ...children) {
  return build(document.createElementNS(SVG, name), attributes, children);
}

/** @param {string} text */
export const parseSvg = (text) =>
  document.adoptNode(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);

/** A small SVG that the engine has drawn. @param {string} text */
export function picture(text) {
  if (parsed.size > KEPT_PICTURES) parsed.clear();
  const original = parsed.get(text) ?? parseSvg(text);
  parsed.set(text, original);
  const drawn = /** @type {Element} */ (original.cloneNode(true));
  markAsWhole(drawn, text);
  return drawn;
}

/** @param {Content} label @param {(event: MouseEvent) => unknown} onclick @param {object} [attributes] */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/** @param {Content} label @param {boolean} pressed
 * @param {(event: MouseEvent) => unknown} onclick @param {object} [attributes] */
export function toggle(label, pressed, onclick, attributes = {}) {
  return button(label, onclick, { "aria-pressed": pressed, ...attributes });
}

/** `options` are [value, text] pairs.
 * @param {string} label @param {string[][]} options @param {string | undefined} value
 * @param {(value: string) => unknown} change */
export function select(label, options, value, change) {
  return h(
    "select",
    {
      "aria-label": label,
      onchange: (/** @type {FieldEvent} */ event) => change(event.target.value),
    },
    options.map(([key, text]) => new Option(text, key, false, key === value)),
  );
}

/** Something wide, which scrolls sideways by touch or by key.
 * @param {string} label @param {Content} content */
export const scroller = (label, content) =>
  h("div.scroller", { tabindex: 0, role: "group", "aria-label": label }, content);

/** @param {string[]} headings @param {Content} rows */
export function table(headings, rows) {
  const head = headings.map((text) => h(text ? "th" : "td", text));
  const label = `Table: ${headings.filter(Boolean).join(", ")}`;
  return scroller(label, h("table", h("thead", h("tr", head)), h("tbody", rows)));
}

/** @param {Content[]} values */
export const cells = (...values) => values.map((value) => h("td", value));

/** The browser saves the file. @param {string} name @param {string} text */
export function download(name, text, type = "application/json") {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
