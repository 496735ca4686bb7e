// What runs inside a worker. The build makes one string of it, so that a bundler has no second entry to find.

import { provide } from "./load.js";
import { Puzzle, grade, solveNQueens } from "./puzzle.js";

/** @type {any} */
const scope = globalThis;
const port = scope.process?.getBuiltinModule?.("node:worker_threads").parentPort ?? scope;

/** @type {Record<string, (puzzle: any, ...rest: any[]) => unknown>} Those that are no method, or give no plain data. */
const special = {
  solveNQueens: (puzzle) => solveNQueens(puzzle.size),
  grade: (puzzle, text, last) => grade(text, puzzle, last),
  solutions(puzzle, limit, options) {
    const stream = puzzle.solutions(options);
    const found = [];
    for (let next; found.length < limit && !(next = stream.next()).done; ) found.push(next.value);
    stream.return();
    return found;
  },
};

port.addEventListener("message", (/** @type {MessageEvent} */ { data: { module, name, board, values, options } }) => {
  provide(() => module);
  try {
    /** @type {any} */
    const puzzle = board && new Puzzle(board.size, board);
    // Node's `postMessage` returns true, which would cancel the search.
    const all = [...values, { ...options, progress: (/** @type {number} */ done) => void port.postMessage({ done }) }];
    port.postMessage({ value: name in special ? special[name](puzzle, ...all) : puzzle[name](...all) });
  } catch (error) {
    port.postMessage({ error, kind: Reflect.get(Object(error), "kind") });
  }
});
