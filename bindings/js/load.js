// Starts the WebAssembly module at its first use. That needs no `await`, file or URL, on which tools would trip.

import { Solver, initSync } from "./wasm/nqueens_js.js";

/** @type {() => WebAssembly.Module} */
let compile;
/** @type {WebAssembly.Module | undefined} */
let known;

/** @param {() => WebAssembly.Module} how */
export function provide(how) {
  compile = how;
}

export const compiled = () => (known ??= compile());

/** The class of solvers. After a failure, the next call tries again. */
export function solvers() {
  initSync({ module: compiled() });
  return Solver;
}
