// All that the page knows. play.js, explore.js and watch.js change it and call `changed`; view.js draws it.

import { empty } from "./position.js";
import { Undo } from "./undo.js";

/**
 * @import {Mode} from "./address.js"
 * @import {Estimate, Level} from "./libnqueens/index.js"
 * @import {Mark, Position} from "./position.js"
 *
 * @typedef {object} Hint
 * @property {string} text
 * @property {number[]} line The squares of the row or column that it is about.
 * @property {{square: number, action: "toFill" | "toCross" | "toTakeBack"}} [move] What it says to do, if it names a square.
 * @property {number[]} [suspects] The crosses among which one is wrong.
 * @property {{square: number, isQueen: boolean}[]} [forced] The moves that a queen on that square would force, in order.
 * @property {Position} [after] The player's marks once it is followed.
 *
 * @typedef {object} Facts What has been found out so far about a position.
 * @property {boolean} [hasMany]
 * @property {bigint} [count]
 * @property {Estimate | null} [estimate]
 * @property {number[]} [possible]
 * @property {number[]} [blamed]
 * @property {bigint[]} [heat] By square.
 *
 * @typedef {object} Walk The state of stepping through the solutions of a position.
 * @property {number} wanted The index last asked for, or -1.
 * @property {{index: number, queens: number[]}} [shown] The solution on the board. Its index is -1 if Complete chose it.
 *
 * @typedef {object} Search
 * @property {number} size
 * @property {number[]} columns Of the queens, from the top.
 * @property {number} from The first column yet to be tried in the next row.
 * @property {number} moves
 * @property {number} solutions
 * @property {boolean} isOver
 */

/** @type {(size: number) => Search} */
export const newSearch = (size) => ({ size, columns: [], from: 0, moves: 0, solutions: 0, isOver: false });

export const model = {
  mode: /** @type {Mode} */ ("play"),
  tool: /** @type {Mark} */ ("queens"),
  /** The square that Tab reaches. */
  focus: 0,
  /** How many boards and hints have come at the user's request. Each is brought into view. */
  arrivals: 0,
  /** The answer to the last action. */
  note: /** @type {{text: string, kind: "info" | "error"} | null} */ (null),
  /** @type {Map<string, number | null>} The running tasks, each with the part done if it has told that. */
  busy: new Map(),
  /** @type {Map<string, {cause: string, again: () => void}>} The tasks that have failed, until they are started again or stopped. */
  failed: new Map(),
  play: {
    /** Whether the player has chosen each of these. Until then they follow the puzzle on the board. */
    hasChosen: { size: false, level: false },
    /** The size and the level of the next puzzle. */
    wanted: { size: 10, level: /** @type {Level} */ ("medium") },
    puzzle: /** @type {{clues: Position, day?: string, isDaily?: boolean, rating?: Level | "several solutions" | "no solution"} | null} */ (null),
    /** The player's marks, without the clues. */
    moves: new Undo(empty(10)),
    hint: /** @type {Hint | null} */ (null),
    isShading: false,
  },
  explore: {
    /** The puzzle. A solution is only shown on it, so that none can get into the undo list, the address or a link. */
    moves: new Undo(empty(8)),
    facts: /** @type {Facts} */ ({}),
    walk: /** @type {Walk | null} */ (null),
    isHeatWanted: false,
    /** Why the pasted text was not taken. */
    refusal: "",
  },
  watch: { search: newSearch(8), isRunning: false, movesPerSecond: 4 },
};

let listener = () => {};
let progressListener = () => {};
let isDue = false;

/**
 * @param {() => void} draw
 * @param {() => void} drawProgress
 */
export function onChange(draw, drawProgress) {
  [listener, progressListener] = [draw, drawProgress];
}

/** Says that nothing has changed but a task's progress. */
export const progressed = () => progressListener();

/** Tells the listener once, when the running code has ended. */
export function changed() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    listener();
  });
}

/**
 * @param {"info" | "error"} kind
 * @param {string} text
 */
export function tell(kind, text) {
  model.note = { text, kind };
  changed();
}
