// What runs inside a worker. The build makes one string of it, so that a bundler has no second entry to find.

import { provide } from "./load.js";
import { Puzzle, grade, solveNQueens } from "./puzzle.js";

/** @type {any} */
const scope = globalThis;
const port = scope.process?.getBuiltinModule?.("node:worker_threads").parentPort ?? scope;

/** @type {Record<string, (puzzle: any, ...rest: any[]) => unknown>} Those that are no method, or give no plain data. */
const special = {
  solveNQueens: (puzzle, options) => solveNQueens(puzzle.size, options),
  gradeReply: (puzzle, reply, options) => puzzle.grade(reply, options),
  generate: (puzzle, options) => puzzle.generate(options).toObject(),
  puzzles: (puzzle, options) => Array.from(puzzle.puzzles(options), (/** @type {Puzzle} */ made) => made.toObject()),
  estimate: (puzzle, goal, options) => puzzle.estimate(goal, { ...options, soFar: (/** @type {object} */ estimate) => port.postMessage({ estimate }) }),
  grade: (puzzle, text, last) => grade(text, puzzle, last),
  solutions(puzzle, limit, options) {
    const stream = puzzle.solutions(options);
    const found = [];
    for (let next; found.length < limit && !(next = stream.next()).done; ) found.push(next.value);
    stream.return();
    return found;
  },
};

let mayAsk = true;

/** @param {string} address */
function isThere(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/**
 * A busy worker gets no messages, but it can see that the page has revoked a blob's address.
 * @param {string | undefined} ticket
 */
function isAborted(ticket) {
  if (!ticket || !mayAsk || isThere(ticket)) return false;
  // If the worker's own blob cannot be read either, the cause is a content security policy.
  return (mayAsk = isThere(scope.location.href));
}

port.addEventListener("message", (/** @type {MessageEvent} */ { data: { module, ticket, name, board, values, options } }) => {
  provide(() => module);
  const progress = (/** @type {number} */ done) => {
    port.postMessage({ done });
    return isAborted(ticket);
  };
  try {
    /** @type {any} */
    const puzzle = board && new Puzzle(board.size, board);
    const all = [...values, { ...options, progress }];
    port.postMessage({ value: name in special ? special[name](puzzle, ...all) : puzzle[name](...all) });
  } catch (error) {
    // Some browsers cannot send an Error.
    const { name, message = String(error), kind } = Object(error);
    port.postMessage({ failure: { name, message, kind } });
  }
});
