// Loads libnqueens, and runs tasks with it. Its searches are on workers, so the page stays awake.

import { changed, model, progressed } from "./model.js";
import { rowAndColumn } from "./position.js";

/**
 * @import {Puzzle, Square} from "./libnqueens/index.js"
 * @import {Position} from "./position.js"
 *
 * @typedef {object} Task
 * @property {typeof import("./libnqueens/worker.js")} library
 * @property {(position: Position) => Puzzle} puzzleOf
 * @property {{signal: AbortSignal, progress: (done: number) => void}} options Pass them to each call. Stopping the task makes those calls throw.
 */

/** @type {Promise<Task["library"]> | undefined} */
let loading;
let tries = 0;
/** @type {Map<string, AbortController>} */
const running = new Map();

// A browser remembers that a module failed, so the package is one file, and each try gives it a new address.
function load() {
  return (loading ??= import(`./libnqueens/bundle.js?try=${tries++}`).catch(() => {
    loading = undefined;
    throw new Error("it could not be loaded");
  }));
}

/** @param {string[]} names With none, every task. */
export function stop(...names) {
  for (const name of names.length > 0 ? names : [...running.keys(), ...model.failed.keys()]) {
    running.get(name)?.abort();
    running.delete(name);
    model.busy.delete(name);
    model.failed.delete(name);
  }
  changed();
}

/**
 * Runs a task in place of the last one of that name, and shows its error if it fails.
 * @param {string} name
 * @param {(task: Task) => Promise<void> | void} work
 */
export async function start(name, work) {
  stop(name);
  const controller = new AbortController();
  const { signal } = controller;
  running.set(name, controller);
  model.busy.set(name, null);
  const progress = (/** @type {number} */ done) => {
    const isFirst = model.busy.get(name) === null;
    model.busy.set(name, done);
    if (isFirst) changed();
    else progressed();
  };
  try {
    const library = await load();
    /** @type {Task["puzzleOf"]} */
    const puzzleOf = ({ size, ...marks }) => {
      const [queens, blocked] = [marks.queens, marks.blocked].map((squares) => squares.map((square) => rowAndColumn(size, square)));
      return new library.Puzzle(size, { queens, blocked });
    };
    signal.throwIfAborted();
    await work({ library, puzzleOf, options: { signal, progress } });
    if (!signal.aborted) stop(name);
  } catch (error) {
    if (signal.aborted) return;
    stop(name);
    model.failed.set(name, { cause: error instanceof Error ? error.message : String(error), again: () => start(name, work) });
  }
}

export function retry() {
  for (const { again } of [...model.failed.values()]) again();
}

/**
 * A handler for `catch`, which gives null for the library's error of this kind.
 * @param {string} kind
 * @returns {(error: any) => null}
 */
export const nullIf = (kind) => (error) => {
  if (error?.kind === kind) return null;
  throw error;
};

/** @type {(size: number, squares: Square[]) => number[]} */
export const numbered = (size, squares) => squares.map(([row, column]) => row * size + column);

/** @type {(puzzle: Puzzle) => Position} */
export const positionOf = ({ size, queens, blocked }) => ({ size, queens: numbered(size, queens), blocked: numbered(size, blocked) });

export const anySeed = () => Math.floor(Math.random() * 2 ** 32);
