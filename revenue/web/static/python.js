// Starts Python, in the browser's worker and under Node.js while a bundle is made.

import createModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";
import { libraries, lockFile } from "./runtime.js";

/**
 * `folder` is where Pyodide finds its files, and `archive` resolves to our package's bytes.
 * `options` go to Pyodide as they are.
 */
export function startPython(folder, archive, options = {}) {
  return loadPyodide({
    indexURL: folder,
    packageBaseUrl: folder,
    lockFileContents: lockFile,
    fsInit: async (files, { sitePackages }) => unpack(await archive, files, sitePackages),
    // A snapshot holds memory but no machine code. Compiled modules that are loaded before
    // anything else has run get the same addresses each time, so a snapshot may point into them.
    createPyodideModule: (settings) =>
      createModule({
        ...settings,
        dynamicLibraries: Object.keys(libraries),
        locateFile: (path) => folder + (libraries[path] ?? path),
      }),
    ...options,
  });
}

/** An archive is a line of JSON with each file's path and size, and then their bytes. */
function unpack(archive, files, root) {
  let start = archive.indexOf(10) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(archive.subarray(0, start)))) {
    const place = `${root}/${path}`;
    files.mkdirTree(place.slice(0, place.lastIndexOf("/")));
    files.writeFile(place, archive.subarray(start, (start += size)), { canOwn: true });
  }
}
