// Keeps Pyodide off WebAssembly's garbage collection, which on iOS 18 compiles and then crashes the
// tab (WebKit bug 293113). Pyodide tries it in two small modules, and does without if they fail to
// compile. That costs no time that shows, so all browsers do without, and one snapshot suits all.
// Pyodide compiles the first module as it loads: import this file before it.

const EXPORTS = /trampoline_call|JsvError_Check/; // of those two
const LONGEST = 2000; // bytes; Python itself imports one of those names

/**
 * @template {AllowSharedBufferSource} Bytes
 * @param {Bytes} bytes
 */
function checked(bytes) {
  if (bytes.byteLength <= LONGEST && EXPORTS.test(new TextDecoder().decode(bytes))) {
    throw new WebAssembly.CompileError("garbage collection is not safe in every engine");
  }
  return bytes;
}

const { compile, Module } = WebAssembly;
WebAssembly.compile = async (bytes) => compile(checked(bytes));
WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(checked(bytes)) });
