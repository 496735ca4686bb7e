/**
 * The questions of `libnqueens` as promises, answered on a worker, so that a page or a server stays awake.
 * Each takes a puzzle, or the size of an empty board. The method of `Puzzle` with the same name says what it does.
 *
 * Up to eight questions run at once, each on a worker of its own. Further ones wait in the order in which they came, so
 * a quick one may wait behind long ones. `setPoolSize` changes that number.
 * @module
 */

import { natural } from "./convert.js";
import { Generated, Puzzle, version } from "./index.js";
import { onAThread, resize } from "./threads.js";

export { Generated, Puzzle, version };

/**
 * @typedef {import("./puzzle.js").Options & {signal?: AbortSignal}} Options An abort rejects with the signal's reason.
 * @typedef {import("./puzzle.js").Entry} Entry
 * @typedef {import("./puzzle.js").ErrorKind} ErrorKind
 * @typedef {import("./puzzle.js").Estimate} Estimate
 * @typedef {import("./puzzle.js").Explanation} Explanation
 * @typedef {import("./puzzle.js").Grade} Grade
 * @typedef {import("./puzzle.js").Level} Level
 * @typedef {import("./puzzle.js").NQueensError} NQueensError
 * @typedef {import("./puzzle.js").Solution} Solution
 * @typedef {import("./puzzle.js").Square} Square
 * @typedef {import("./puzzle.js").Step} Step
 */

/**
 * @template Answer
 * @typedef {(board: Puzzle | number, options?: Options) => Promise<Answer>} Question
 */

/**
 * Sets how many questions may run at once. Those that are running are not stopped.
 * @param {number} size
 */
export function setPoolSize(size) {
  if (natural("the pool's size", size) < 1) throw new RangeError("the pool's size is 0, but must be at least 1");
  resize(size);
}

/**
 * @param {string} name
 * @param {Puzzle | number | null} board
 * @param {unknown[]} values
 * @param {Options} [options]
 * @param {(estimate: Estimate) => void} [soFar]
 */
async function ask(name, board, values, { signal, progress, ...options } = {}, soFar = undefined) {
  const puzzle = typeof board === "object" ? board : new Puzzle(board);
  // A Proxy cannot be sent, so all of this is copied.
  const copied = (/** @type {Square[]} */ squares) => Array.from(squares, (square) => [...square]);
  if (options.shard) options.shard = [...options.shard];
  return onAThread({ name, board: puzzle && { size: puzzle.size, queens: copied(puzzle.queens), blocked: copied(puzzle.blocked) }, values, options }, { signal, progress, soFar });
}

/** @type {Question<bigint>} The number of solutions. */
export const count = (board, options) => ask("count", board, [], options);

/**
 * The lesser of the count and `most`.
 * @param {Puzzle | number} board
 * @param {number | bigint} most
 * @param {Options} [options]
 * @returns {Promise<bigint>}
 */
export const countUpTo = (board, most, options) => ask("countUpTo", board, [most], options);

/** @type {Question<bigint[][]>} By row and column, the solutions with a queen there. */
export const countBySquare = (board, options) => ask("countBySquare", board, [], options);

/** @type {Question<Solution | null>} One solution, or null. */
export const find = (board, options) => ask("find", board, [], options);

/** @type {Question<boolean[][]>} By row and column, whether some solution has a queen there. */
export const hints = (board, options) => ask("hints", board, [], options);

/** @type {Question<Square[]>} Placed queens that cannot all stay. */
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
 * Every board of that size as an array of rows, in ascending order.
 * @param {number} board
 * @param {Options} [options]
 * @returns {Promise<string[][]>}
 */
export const solveNQueens = (board, options) => ask("solveNQueens", board, [], options);

/** @type {Question<Generated>} A new puzzle: this one with queens added until exactly one solution is left. */
export const generate = (board, options) => ask("generate", board, [], options).then((entry) => new Generated(entry));

/** @type {Question<Level>} The level of a puzzle with one solution. */
export const level = (board, options) => ask("level", board, [], options);

/** @type {Question<Step | null>} A step by the lowest rule that applies, or null if the puzzle is solved. */
export const nextStep = (board, options) => ask("nextStep", board, [], options);

/** @type {Question<Explanation>} Every step to the solution, and the level. */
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
 * An estimate of the count, or null. `soFar` gets rougher ones on the way, which is how to keep one after an abort.
 * @param {Puzzle | number} board
 * @param {number} [goal]
 * @param {Options & {soFar?: (estimate: Estimate) => void}} [options]
 * @returns {Promise<Estimate | null>}
 */
export const estimate = async (board, goal = 0.01, { soFar = () => {}, ...options } = {}) => ask("estimate", board, [goal], options, soFar);

/**
 * Up to `limit` different puzzles.
 * @param {Puzzle | number} board
 * @param {import("./puzzle.js").PuzzlesOptions & {limit: number, signal?: AbortSignal}} options
 * @returns {Promise<Generated[]>}
 */
export async function puzzles(board, options) {
  natural("limit", options?.limit);
  // Only plain data can be sent.
  const recipe = { level: [options.level ?? []].flat(), exclude: Array.from(options.exclude ?? [], (made) => (made instanceof Puzzle ? made : Puzzle.fromObject(made)).toObject()) };
  return (await ask("puzzles", board, [], /** @type {any} */ ({ ...options, ...recipe }))).map((/** @type {any} */ entry) => new Generated(entry));
}

/**
 * Grades one reply, as the method `grade` of a puzzle does.
 * @param {Puzzle | number} board
 * @param {string | number[] | string[]} reply
 * @param {import("./puzzle.js").GradeOptions & {signal?: AbortSignal}} [options]
 * @returns {Promise<Grade>}
 */
export const gradeReply = (board, reply, options) => ask("gradeReply", board, [Array.isArray(reply) ? [...reply] : reply], options);

/**
 * So many solutions, drawn independently and uniformly.
 * @param {Puzzle | number} board
 * @param {number} [boards]
 * @param {Options} [options]
 * @returns {Promise<Solution[]>}
 */
export const sample = (board, boards = 1, options) => ask("sample", board, [boards], options);
