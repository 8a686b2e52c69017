// Keeps Pyodide off WebAssembly's garbage collection in Safari's engine. On iOS 18 that feature
// compiles and then crashes the tab (WebKit bug 293113), and the pinned Pyodide does not check.
// It tries the feature in two small modules, and does without if they fail to compile.
//
// An iPad calls itself a Mac, and a worker cannot tell them apart, so this holds on Macs as well.
// Pyodide compiles the first module as it loads: import this file before it.

const agent = globalThis.navigator?.userAgent ?? "";
const isWebKit = agent.includes("AppleWebKit/") && !agent.includes("Chrome/");

// The two are known by what they export.
const EXPORTS = /trampoline_call|JsvError_Check/;
const LONGEST = 2000; // bytes; Python itself imports one of those names

/**
 * @template {AllowSharedBufferSource} Bytes
 * @param {Bytes} bytes
 */
function checked(bytes) {
  if (bytes.byteLength <= LONGEST && EXPORTS.test(new TextDecoder().decode(bytes))) {
    throw new WebAssembly.CompileError("garbage collection is not safe in this engine");
  }
  return bytes;
}

if (isWebKit) {
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes) => compile(checked(bytes));
  WebAssembly.Module = new Proxy(Module, {
    construct: (_, [bytes]) => new Module(checked(bytes)),
  });
}
