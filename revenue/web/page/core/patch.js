// Makes what is on screen equal to a new drawing of it. Elements that stay keep their focus, their
// scroll position, what has been typed into them and the finger that is on them.

/** @type {WeakMap<EventTarget, Record<string, (event: Event) => unknown>>} */
const handlers = new WeakMap();
/** @type {WeakMap<Node, string>} */
const wholes = new WeakMap();
/** @type {Map<Element, () => void>} */
const unfilled = new Map();

/** @this {Element} @param {Event} event */
function dispatch(event) {
  handlers.get(this)?.[event.type]?.(event);
}

/** @param {Element} node @param {string} type @param {(event: Event) => unknown} handler */
export function listen(node, type, handler) {
  handlers.set(node, { ...handlers.get(node), [type]: handler });
  node.addEventListener(type, dispatch);
}

/** A node that `key` says all about is kept or replaced whole. Its `content` may be left to be added
 * if it comes on screen. @param {Element} node @param {string} key @param {() => void} [content] */
export function markAsWhole(node, key, content) {
  wholes.set(node, key);
  if (content) unfilled.set(node, content);
}

/** After the patches of a drawing. */
export function fillWholes() {
  for (const [node, content] of unfilled) if (node.isConnected) content();
  unfilled.clear();
}

const KNOWN_BY_WORDS = new Set(["button", "a", "option"]);

/** A button with other words is another button: the keyboard must not stay on it.
 * @param {Node} node */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const { localName } = node;
  const name =
    wholes.get(node) ??
    node.getAttribute("data-key") ??
    node.getAttribute("aria-label") ??
    (KNOWN_BY_WORDS.has(localName) ? node.textContent : node.getAttribute("class")?.split(" ")[0]);
  return `${localName} ${name}`;
}

/** Walking the siblings is several times quicker than `childNodes`. @param {Node} parent */
function childrenOf(parent) {
  const children = [];
  for (let node = parent.firstChild; node; node = node.nextSibling) children.push(node);
  return children;
}

/** @param {Element} parent @param {Node[]} drawn */
export function patch(parent, drawn) {
  /** @type {Map<string, Node[]>} */
  const spare = new Map();
  for (const node of childrenOf(parent)) {
    const key = identity(node);
    spare.set(key, [...(spare.get(key) ?? []), node]);
  }
  const nodes = drawn.map((node) => {
    const old = spare.get(identity(node))?.shift();
    if (old) update(old, node);
    return old ?? node;
  });
  for (const left of spare.values()) for (const node of left) parent.removeChild(node);
  /** @type {Node | null} */
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {Node} old @param {Node} node */
function update(old, node) {
  if (!(node instanceof Element && old instanceof Element)) {
    if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
    return;
  }
  if (wholes.has(node)) return;
  const chosen = node instanceof HTMLSelectElement ? node.value : null;
  if (old.hasAttributes() || node.hasAttributes()) copyAttributes(old, node);
  handlers.delete(old);
  for (const [type, handler] of Object.entries(handlers.get(node) ?? {}))
    listen(old, type, handler);
  patch(old, childrenOf(node));
  if (chosen !== null && old instanceof HTMLSelectElement && old.value !== chosen)
    old.value = chosen;
}

/** @param {Element} old @param {Element} node */
function copyAttributes(old, node) {
  for (const name of new Set([...old.getAttributeNames(), ...node.getAttributeNames()])) {
    const value = node.getAttribute(name);
    if (old.getAttribute(name) === value) continue;
    if (value === null) old.removeAttribute(name);
    else if (name === "style")
      /** @type {HTMLElement} */ (old).style.cssText = value; // the content policy forbids the attribute
    else old.setAttribute(name, value);
    const fields = old instanceof HTMLInputElement && node instanceof HTMLInputElement;
    if (fields && (name === "value" || name === "checked") && old[name] !== node[name])
      Object.assign(old, { [name]: node[name] });
  }
}
