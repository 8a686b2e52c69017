// Builds elements. Text always goes in as text, never as markup.

import { listen, markAsPicture } from "./patch.js";

const SVG = "http://www.w3.org/2000/svg";

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Content} content @returns {Node[]} */
export function nodesOf(content) {
  if (Array.isArray(content)) return content.flatMap(nodesOf);
  if (content instanceof Node) return [content];
  return (content && content !== true) || content === 0 ? [new Text(String(content))] : [];
}

/** @template {Element} T @param {T} node @param {Content[]} children */
export function fill(node, ...children) {
  node.replaceChildren(...nodesOf(children));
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
  return fill(node, children);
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

/** @param {string} name @param {object} [attributes] @param {Content[]} children */
export function shape(name, attributes = {}, ...children) {
  return build(document.createElementNS(SVG, name), attributes, children);
}

/** An SVG that the engine has drawn. @param {string} text */
export function picture(text) {
  const drawn = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  markAsPicture(drawn, text);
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
