// The modules that `18eu bundle` puts beside these. Only `tsc` reads this file.

declare module "*/build.js" {
  export const version: string;
  export const sizes: Record<string, number>;
  export const unpackedSizes: Record<string, number>;
  export const mostBytes: number;
}

declare module "*/start.js" {
  const answer: string;
  export default answer;
}

declare module "*/runtime.js" {
  export const libraries: Record<string, string>;
  export const lockFile: object;
  export const tableSize: number;
}

declare module "*/pyodide.js";

declare module "*/pyodide.asm.js";

/** An object of Pyodide's or Emscripten's own. */
// biome-ignore lint/suspicious/noExplicitAny: their inner parts come with no types
type Foreign = any;
