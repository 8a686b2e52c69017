// Runs a Python script in the Pyodide of this file's folder: node run.js MODE SCRIPT
// `cold` starts Python afresh, `record` then writes its memory as a snapshot and prints the size
// of its table, and `warm` starts from that snapshot. Except while recording, the script sees the
// folder as /folder.

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

import { ownTableSize, startPython } from "./python.js";

// Without `require`, Pyodide imports a package for sockets, which is not here.
globalThis.require = createRequire(import.meta.url);

const [mode, script] = process.argv.slice(2);
const folder = fileURLToPath(new URL(".", import.meta.url));
const read = (name) => new Uint8Array(readFileSync(folder + name));
try {
  const python = await startPython(folder, read("package"), {
    _makeSnapshot: mode === "record",
    _loadSnapshot: mode === "warm" ? read("snapshot") : undefined,
    _sysExecutable: "python", // not this machine's path
  });
  if (mode !== "record") python.mountNodeFS("/folder", folder);
  python.runPython(readFileSync(script, "utf8"));
  if (mode === "record") {
    console.log(ownTableSize);
    const snapshot = python.makeMemorySnapshot();
    const neverUsed = python._module.HEAP8.length - python._module._sbrk(0);
    writeFileSync(`${folder}snapshot`, snapshot.subarray(0, snapshot.length - neverUsed));
  }
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
