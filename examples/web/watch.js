// Watch: plain backtracking, a move at a time. It needs no library.

import { changed, model, newSearch } from "./model.js";
import { empty, isAttacked, squaresOf, upTo } from "./position.js";

/**
 * @import {Place} from "./address.js"
 * @import {Search} from "./model.js"
 */

const { watch } = model;
/** At higher speeds, several moves are made between two drawings. */
const MOST_DRAWINGS_PER_SECOND = 20;
let timer = 0;

/**
 * Puts a queen on the next safe square of the next row, or else takes the last queen back.
 * @param {Search} search
 * @returns {Search}
 */
function move(search) {
  const { size, columns, from, moves, solutions } = search;
  const [row, position] = [columns.length, { ...empty(size), queens: squaresOf(size, columns) }];
  const safe = upTo(size).find((column) => row < size && column >= from && !isAttacked(position, row * size + column));
  if (safe !== undefined) return { ...search, columns: [...columns, safe], from: 0, moves: moves + 1, solutions: solutions + Number(row + 1 === size) };
  if (row === 0) return { ...search, isOver: true };
  return { ...search, columns: columns.slice(0, -1), from: columns[row - 1] + 1, moves: moves + 1 };
}

/** @param {number} moves Fewer are made if a solution or the end comes first, at which it pauses. */
function advance(moves) {
  for (let made = 0; made < moves; made++) {
    const { size, columns, isOver } = (watch.search = move(watch.search));
    if (isOver || columns.length === size) return run(false);
  }
  changed();
}

/** @param {boolean} isRunning */
export function run(isRunning) {
  clearInterval(timer);
  watch.isRunning = isRunning;
  const drawings = Math.min(watch.movesPerSecond, MOST_DRAWINGS_PER_SECOND);
  if (isRunning) timer = setInterval(advance, 1000 / drawings, watch.movesPerSecond / drawings);
  changed();
}

export function step() {
  run(false);
  advance(1);
}

/** @param {number} movesPerSecond */
export function setSpeed(movesPerSecond) {
  watch.movesPerSecond = movesPerSecond;
  run(watch.isRunning);
}

/** @param {number} size */
export function resize(size) {
  run(false);
  watch.search = newSearch(size);
}

export const clear = () => resize(watch.search.size);

/** @returns {Place} */
export const place = () => ({ mode: "watch", position: empty(watch.search.size) });

/** @param {Place} place */
export function open({ position }) {
  if (position && position.size !== watch.search.size) resize(position.size);
}
