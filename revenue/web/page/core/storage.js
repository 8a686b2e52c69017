// What the browser keeps. The keys and their content are public: every release reads the old ones.

/** "browser": one value for all tabs. "tab": each tab has its own, and a new tab gets the latest.
 * @typedef {"browser" | "tab"} Keep */

const PREFIX = "18eu.1.";

/** @param {string} name @param {Keep} keep @returns {string | null} */
export function read(name, keep) {
  const key = PREFIX + name;
  let text = null;
  try {
    text = (keep === "tab" && sessionStorage.getItem(key)) || localStorage.getItem(key);
    if (keep === "tab" && text) sessionStorage.setItem(key, text);
  } catch {
    // Storage is forbidden or full. The next write says so.
  }
  return text;
}

/** False if the browser refuses. @param {string} name @param {Keep} keep @param {string} text */
export function write(name, keep, text) {
  try {
    if (keep === "tab") sessionStorage.setItem(PREFIX + name, text);
    localStorage.setItem(PREFIX + name, text);
    return true;
  } catch {
    return false;
  }
}

/** The names of all that is stored under a beginning. @param {string} start */
export function namesOf(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** @param {string} name */
export function remove(name) {
  if (read(name, "browser")) localStorage.removeItem(PREFIX + name);
}

/** Call `look` whenever another tab may have written. @param {() => void} look */
export function watchOtherTabs(look) {
  addEventListener("storage", look);
  addEventListener("pageshow", look);
}
