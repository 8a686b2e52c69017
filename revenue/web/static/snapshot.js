// What lets a snapshot that Node.js took run in another engine. It holds memory but no machine
// code, and its pointers to functions are places in WebAssembly's table. So that table must be
// filled in the same way everywhere. All of this leans on the pinned version of Pyodide.

/**
 * Emscripten adds each export to the table unless that very object is in it. Safari's engine makes
 * two objects of one function, so it would get a longer table. A function's name is its number.
 * @param {Record<string, Json>} exports
 */
export function sharedWithTable(exports) {
  const table = exports.__indirect_function_table;
  const known = new Map();
  for (let place = 0; place < table.length; place++) {
    const entry = table.get(place);
    if (entry?.name) known.set(entry.name, entry);
  }
  const shared = Object.entries(exports).map(([key, own]) => [key, known.get(own.name) ?? own]);
  return Object.fromEntries(shared);
}

/**
 * Python calls C functions through a trampoline, the table's last entry. An engine that is too old
 * for it has 0 in its place, which stands for a slower way through JavaScript that works anywhere.
 * @param {Json} machine Emscripten's module
 */
export function trampolineOf(machine) {
  const offset = machine.HEAP32[machine.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4];
  const word = (machine.__PyRuntime + offset) / 4;
  return {
    get: () => machine.HEAP32[word],
    set: (/** @type {number} */ place) => machine.HEAP32.set([place], word),
  };
}
