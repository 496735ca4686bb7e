/**
 * Counts, lists and completes N-Queens boards. Rows and columns start at 0, and nothing needs freeing.
 * A failure is an Error with its cause, and with a `kind` such as "InvalidArgument" or "Cancelled": see the type NQueensError.
 * @module
 */

import { provide } from "./load.js";
import bytes from "./wasm/bytes.js";
import number from "./wasm/version.js";

export * from "./puzzle.js";

/** @type {string} The version of this package, such as "0.4.0". */
export const version = number;

provide(() => {
  const text = atob(bytes);
  return new WebAssembly.Module(new Uint8Array(text.length).map((_, index) => text.charCodeAt(index)));
});
