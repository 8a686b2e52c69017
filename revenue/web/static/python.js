// Starts Python, in the browser's worker and under Node.js while a bundle is made.

import createModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";
import { libraries, lockFile } from "./runtime.js";

/**
 * @param {string} folder where Pyodide finds its files
 * @param {Uint8Array | Promise<Uint8Array>} archive what goes into site-packages
 * @param {object} options further ones for Pyodide
 */
export function startPython(folder, archive, options) {
  return loadPyodide({
    indexURL: folder,
    packageBaseUrl: folder,
    lockFileContents: lockFile,
    /** @param {Json} files @param {{sitePackages: string}} places */
    fsInit: async (files, { sitePackages }) => unpack(await archive, files, sitePackages),
    // A snapshot holds memory but no machine code. Compiled modules that are loaded before
    // anything else has run get the same addresses each time, so a snapshot may point into them.
    createPyodideModule: (/** @type {object} */ settings) =>
      createModule({
        ...settings,
        dynamicLibraries: Object.keys(libraries),
        locateFile: (/** @type {string} */ path) => folder + (libraries[path] ?? path),
      }),
    ...options,
  });
}

/**
 * An archive is a line of JSON with each file's path and size, and then their bytes.
 * @param {Uint8Array} archive @param {Json} files Pyodide's file system @param {string} root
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
