// Builds elements. Text always goes in as text, never as markup.

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

/** Children may be nested lists; false, null and undefined leave nothing. */
export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((c) => c || c === 0));
  return node;
}

function build(node, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
    else if (key.startsWith("--")) node.style.setProperty(key, value);
    else if (key.startsWith("aria-")) node.setAttribute(key, value);
    else if (value || value === 0) node.setAttribute(key, value === true ? "" : value);
  }
  return fill(node, children);
}

/** `h("p.note", {title: "…"}, "text")`; the attributes may be left out. */
export function h(selector, ...rest) {
  const [name, ...classes] = selector.split(".");
  const node = document.createElement(name);
  if (classes.length) node.className = classes.join(" ");
  return build(node, rest[0]?.constructor === Object ? rest.shift() : {}, rest);
}

export function shape(name, attributes = {}, ...children) {
  return build(document.createElementNS(SVG, name), attributes, children);
}

/** An SVG that the server has drawn. */
export function picture(text) {
  return new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
}

export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

export function toggle(label, pressed, onclick, attributes = {}) {
  return button(label, onclick, { "aria-pressed": pressed, ...attributes });
}

/** `options` are [value, text] pairs. */
export function select(label, options, value, change) {
  return h(
    "select",
    { "aria-label": label, onchange: (event) => change(event.target.value) },
    options.map(([key, text]) => new Option(text, key, false, key === value)),
  );
}

export function table(headings, rows) {
  const head = h(
    "thead",
    h(
      "tr",
      headings.map((text) => h("th", text)),
    ),
  );
  return h("div.scroller", h("table", head, h("tbody", rows)));
}

export const cells = (...values) => values.map((value) => h("td", value));
