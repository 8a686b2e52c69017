// Starts Python, in the browser's worker and under Node.js while a bundle is made.
//
// A snapshot holds memory but no machine code, and its pointers to functions are places in
// WebAssembly's table. So every engine must fill that table as Node.js did when taking it.

import "./no-wasm-gc.js";
import createModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";
import { libraries, lockFile, tableSize } from "./runtime.js";

/** The size of WebAssembly's table in this engine, before any Python has run. */
export let ownTableSize = 0;

/**
 * @param {string} folder where Pyodide finds its files
 * @param {Uint8Array | Promise<Uint8Array>} archive what goes into site-packages
 * @param {{_loadSnapshot?: Uint8Array}} options further ones for Pyodide
 */
export function startPython(folder, archive, options) {
  return loadPyodide({
    indexURL: folder,
    packageBaseUrl: folder,
    lockFileContents: lockFile,
    /** @param {Foreign} files @param {{sitePackages: string}} places */
    fsInit: async (files, { sitePackages }) => unpack(await archive, files, sitePackages),
    createPyodideModule: async (/** @type {Foreign} */ settings) => {
      const machine = await createMachine(folder, settings);
      ownTableSize = machine.wasmTable.length;
      if (options._loadSnapshot && ownTableSize !== tableSize) {
        throw new Error("the snapshot would call the wrong functions in this engine");
      }
      // Pyodide does not make room for a snapshot that is larger than its memory is at first.
      const needed = options._loadSnapshot?.length ?? 0;
      if (needed > machine.HEAP8.length) machine.growMemory(needed);
      return machine;
    },
    ...options,
  });
}

/** @param {string} folder @param {Foreign} settings Pyodide's own for Emscripten */
function createMachine(folder, settings) {
  return createModule({
    ...settings,
    // Compiled modules that are loaded before anything else has run get the same addresses each
    // time, so a snapshot may point into them.
    dynamicLibraries: Object.keys(libraries),
    locateFile: (/** @type {string} */ path) => folder + (libraries[path] ?? path),
    /** @param {object} imports @param {Foreign} done */
    instantiateWasm: (imports, done) =>
      settings.instantiateWasm(imports, (/** @type {Foreign} */ { exports }, module = {}) =>
        done({ exports: sharedWithTable(exports) }, module),
      ),
  });
}

/**
 * Emscripten adds each export to the table unless that very object is in it. Safari's engine makes
 * two objects of one function, so it would get a longer table. A function's name is its number.
 * @param {Record<string, Foreign>} exports
 */
function sharedWithTable(exports) {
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
 * An archive is a line of JSON with each file's path and size, and then their bytes.
 * @param {Uint8Array} archive @param {Foreign} files Pyodide's file system @param {string} root
 */
function unpack(archive, files, root) {
  let start = archive.indexOf(10) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(archive.subarray(0, start)))) {
    const place = `${root}/${path}`;
    files.mkdirTree(place.slice(0, place.lastIndexOf("/")));
    files.writeFile(place, archive.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}
