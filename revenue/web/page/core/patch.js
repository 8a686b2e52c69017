// Makes what is on screen equal to a new drawing of it. Elements that stay keep their focus, their
// scroll position, what has been typed into them and the finger that is on them.

/** @type {WeakMap<EventTarget, Record<string, (event: Event) => unknown>>} */
const handlers = new WeakMap();
/** @type {WeakMap<Node, string>} */
const pictures = new WeakMap();

/** @this {Element} @param {Event} event */
function dispatch(event) {
  handlers.get(this)?.[event.type]?.(event);
}

/** @param {Element} node @param {string} type @param {(event: Event) => unknown} handler */
export function listen(node, type, handler) {
  handlers.set(node, { ...handlers.get(node), [type]: handler });
  node.addEventListener(type, dispatch);
}

/** A picture is kept or replaced whole. @param {Node} node @param {string} text */
export function markAsPicture(node, text) {
  pictures.set(node, text);
}

/** A button with other words is another button: the keyboard must not stay on it.
 * @param {Node} node */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const named = node.getAttribute("data-key") ?? node.getAttribute("aria-label");
  const plain = node.matches("button, a, option") ? node.textContent : node.classList[0];
  return pictures.get(node) ?? `${node.nodeName} ${named ?? plain}`;
}

/** @param {Element} parent @param {Node[]} drawn */
export function patch(parent, drawn) {
  /** @type {Map<string, Node[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const key = identity(node);
    spare.set(key, [...(spare.get(key) ?? []), node]);
  }
  const nodes = drawn.map((node) => {
    const old = spare.get(identity(node))?.shift();
    if (old) update(old, node);
    return old ?? node;
  });
  for (const node of [...spare.values()].flat()) parent.removeChild(node);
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
  if (pictures.has(node)) return;
  const chosen = node instanceof HTMLSelectElement ? node.value : null;
  copyAttributes(old, node);
  handlers.delete(old);
  for (const [type, handler] of Object.entries(handlers.get(node) ?? {}))
    listen(old, type, handler);
  patch(old, [...node.childNodes]);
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
