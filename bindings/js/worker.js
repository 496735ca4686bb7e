/**
 * The questions of `libnqueens` as promises, answered on a worker, so that a page or a server stays awake.
 * Each takes a puzzle, or the size of an empty board. `Puzzle` has the meaning of each.
 * @module
 */

import { natural } from "./convert.js";
import { Puzzle } from "./index.js";
import { onAThread } from "./threads.js";

export { Puzzle };

/**
 * @import {Estimate, Explanation, Grade, Level, Solution, Square, Step} from "./puzzle.js"
 * @typedef {import("./puzzle.js").Options & {signal?: AbortSignal}} Options An abort rejects with the signal's reason.
 */

/**
 * @param {string} name
 * @param {Puzzle | number | null} board
 * @param {unknown[]} values
 * @param {Options} [options]
 */
async function ask(name, board, values, { signal, progress, ...options } = {}) {
  const puzzle = typeof board === "object" ? board : new Puzzle(board);
  // A Proxy cannot be sent, so all of this is copied.
  const copied = (/** @type {Square[]} */ squares) => Array.from(squares, (square) => [...square]);
  if (options.shard) options.shard = [...options.shard];
  return onAThread({ name, board: puzzle && { size: puzzle.size, queens: copied(puzzle.queens), blocked: copied(puzzle.blocked) }, values, options }, signal, progress);
}

/**
 * The number of solutions.
 * @param {Puzzle | number} board
 * @param {Options} [options]
 * @returns {Promise<bigint>}
 */
export const count = (board, options) => ask("count", board, [], options);

/**
 * The lesser of the count and `most`.
 * @param {Puzzle | number} board
 * @param {number | bigint} most
 * @param {Options} [options]
 * @returns {Promise<bigint>}
 */
export const countUpTo = (board, most, options) => ask("countUpTo", board, [most], options);

/**
 * By row and column, the solutions with a queen there.
 * @param {Puzzle | number} board
 * @param {Options} [options]
 * @returns {Promise<bigint[][]>}
 */
export const countBySquare = (board, options) => ask("countBySquare", board, [], options);

/**
 * One solution, or null.
 * @param {Puzzle | number} board
 * @param {Options} [options]
 * @returns {Promise<Solution | null>}
 */
export const find = (board, options) => ask("find", board, [], options);

/**
 * By row and column, whether some solution has a queen there.
 * @param {Puzzle | number} board
 * @param {Options} [options]
 * @returns {Promise<boolean[][]>}
 */
export const hints = (board, options) => ask("hints", board, [], options);

/**
 * Placed queens that cannot all stay.
 * @param {Puzzle | number} board
 * @param {Options} [options]
 * @returns {Promise<Square[]>}
 */
export const blame = (board, options) => ask("blame", board, [], options);

/**
 * The position of a solution in sorted order.
 * @param {Puzzle | number} board
 * @param {Iterable<number>} columns
 * @param {Options} [options]
 * @returns {Promise<bigint>}
 */
export const rank = (board, columns, options) => ask("rank", board, [[...columns]], options);

/**
 * Every board of that size as an array of rows.
 * @param {number} board
 * @param {Options} [options]
 * @returns {Promise<string[][]>}
 */
export const solveNQueens = (board, options) => ask("solveNQueens", board, [], options);

/**
 * A new puzzle: this one with queens added until exactly one solution is left.
 * @param {Puzzle | number} board
 * @param {Options} [options]
 * @returns {Promise<Puzzle>}
 */
export const generate = (board, options) => ask("generate", board, [], options).then((made) => new Puzzle(made.size, made));

/**
 * The level of a puzzle with one solution.
 * @param {Puzzle | number} board
 * @param {Options} [options]
 * @returns {Promise<Level>}
 */
export const level = (board, options) => ask("level", board, [], options);

/**
 * A step by the lowest rule that applies, or null if the puzzle is solved.
 * @param {Puzzle | number} board
 * @param {Options} [options]
 * @returns {Promise<Step | null>}
 */
export const nextStep = (board, options) => ask("nextStep", board, [], options);

/**
 * Every step to the solution, and the level.
 * @param {Puzzle | number} board
 * @param {Options} [options]
 * @returns {Promise<Explanation>}
 */
export const explain = (board, options) => ask("explain", board, [], options);

/**
 * The solutions, or with `skip` and `limit` a page of them.
 * @param {Puzzle | number} board
 * @param {Options & {limit?: number}} [options]
 * @returns {Promise<Solution[]>}
 */
export const solutions = async (board, { limit = 2 ** 32 - 1, ...options } = {}) => ask("solutions", board, [natural("limit", limit)], options);

/**
 * What `nqueens check --report` prints for each board in a text, or for the `last` alone.
 * @param {string} text
 * @param {Puzzle | null} [puzzle]
 * @param {boolean} [last]
 * @param {{signal?: AbortSignal}} [options]
 * @returns {Promise<Grade[]>}
 */
export const grade = (text, puzzle = null, last = false, options) => ask("grade", puzzle, [text, last], options);

/**
 * The count to within this standard error, or null.
 * @param {Puzzle | number} board
 * @param {number} [goal]
 * @param {Options} [options]
 * @returns {Promise<Estimate | null>}
 */
export const estimate = (board, goal = 0.01, options) => ask("estimate", board, [goal], options);

/**
 * So many solutions, drawn independently and uniformly.
 * @param {Puzzle | number} board
 * @param {number} [boards]
 * @param {Options} [options]
 * @returns {Promise<Solution[]>}
 */
export const sample = (board, boards = 1, options) => ask("sample", board, [boards], options);
