// What each mode shows. All of it is worked out from the model, so no sentence outlives what it tells of.

import { FEW } from "./explore.js";
import { model } from "./model.js";
import { about, counted, warning } from "./numbers.js";
import { attacked, conflicts, empty, isAttacked, isSolved, joined, lineOf, nameOf, rowAndColumn, squaresOf } from "./position.js";

/**
 * @import {Trait} from "./board.js"
 * @import {Position} from "./position.js"
 *
 * @typedef {object} Scene
 * @property {number} size
 * @property {string} caption
 * @property {string} status
 * @property {Partial<Record<Trait, number[]>>} traits The squares that have each.
 * @property {number[]} [order] Squares that get the numbers 1, 2 and so on.
 * @property {boolean} [isWon]
 * @property {{counts: bigint[], hottest: bigint}} [heat]
 */

/** Up to this many moves a second, Watch tells each one. */
const NARRATED_SPEED = 4;

/** @param {Position} position What is wrong with each of its red queens. */
function conflictIn(position) {
  const { size, queens, blocked } = position;
  const list = new Intl.ListFormat("en-GB");
  // Many squares would not fit, so those get only their rows.
  const named = (/** @type {number[]} */ red) => {
    const rows = [...new Set(red.map((queen) => rowAndColumn(size, queen)[0] + 1))].sort((one, other) => one - other);
    return red.length <= 2 ? list.format(red.map((queen) => nameOf(size, queen))) : `see row${rows.length > 1 ? "s" : ""} ${list.format(rows.map(String))}`;
  };
  const [attacking, misplaced] = [queens.filter((queen) => isAttacked(position, queen)), queens.filter((queen) => blocked.includes(queen))];
  const sentences = [attacking.length > 0 && `The red queens attack each other: ${named(attacking)}.`, misplaced.length > 0 && `No queen may stand on a blocked square: ${named(misplaced)}.`];
  return sentences.filter(Boolean).join(" ");
}

/** @returns {Scene} */
function play() {
  const { puzzle, moves, hint, isShading } = model.play;
  const { size } = moves.now;
  if (!puzzle) return { size, caption: "", status: model.busy.size > 0 ? "Making a puzzle…" : "There is no puzzle yet.", traits: {} };
  const { clues, day, rating } = puzzle;
  const position = joined(clues, moves.now);
  const [wrong, isWon, missing] = [conflicts(position), isSolved(position), size - position.queens.length];
  let status = `${counted(missing, "queen")} to go. No two may share a row, a column or a diagonal.`;
  if (wrong.length > 0) status = conflictIn(position);
  if (isWon) status = "Solved! Every queen is safe. Well done.";
  if (hint) status = hint.text;
  if (model.busy.has("hint")) status = "Looking for a hint…";
  if (model.busy.has("deal")) status = "Making a puzzle…";
  const forced = hint?.forced ?? [];
  const forcedAs = (/** @type {boolean} */ isQueen) => forced.filter((move) => move.isQueen === isQueen).map(({ square }) => square);
  return {
    size,
    order: forced.map(({ square }) => square),
    caption: [`${size} × ${size}`, rating, day].filter(Boolean).join(", "),
    status,
    isWon,
    traits: {
      queen: position.queens,
      crossed: moves.now.blocked,
      blocked: clues.blocked,
      clue: [...clues.queens, ...clues.blocked],
      wrong,
      // A step's reason cannot be followed without seeing which squares are open.
      attacked: !isWon && (isShading || hint) ? attacked(position) : [],
      line: hint?.line,
      ...(hint?.move && { pointed: [hint.move.square], [hint.move.action]: [hint.move.square] }),
      forcedQueen: forcedAs(true),
      forcedCross: forcedAs(false),
    },
  };
}

function exploreStatus() {
  const { moves, walk, facts } = model.explore;
  const { count, estimate, hasMany, blamed } = facts;
  const pale = "The pale queens only show it, and go when you change the board.";
  if (isSolved(moves.now)) return "Solved.";
  if (walk?.shown && walk.shown.index >= 0) return `Solution ${walk.shown.index + 1}${count ? ` of ${count.toLocaleString("en")}` : ""}. ${pale}`;
  if (walk?.shown) return `Solved: this is one solution. ${pale}`;
  if (conflicts(moves.now).length > 0) return `No solution. ${conflictIn(moves.now)}`;
  if (count === 0n) return `No solution. ${blamed ? (["No queen is to blame.", "The red queen cannot stay."][blamed.length] ?? "The red queens cannot all stay.") : ""}`;
  if (count) return `${counted(count, "solution")}.`;
  if (estimate) return about(estimate) + warning(estimate);
  if (hasMany) return `At least ${counted(FEW, "solution")}.`;
  return model.busy.size > 0 ? "Thinking…" : "";
}

/** @returns {Scene} */
function explore() {
  const { moves, walk, facts, isHeatWanted } = model.explore;
  const { size, queens: placed, blocked } = moves.now;
  const queens = walk?.shown?.queens ?? placed;
  const counts = isHeatWanted ? facts.heat : undefined;
  // Every solution uses a placed queen's square, which would make the others pale.
  const hottest = counts?.reduce((most, count, square) => (count > most && !placed.includes(square) ? count : most), 1n);
  const work = { count: "Counting…", heat: "Counting by square…", solve: "Searching…" };
  const doing = Object.entries(work).filter(([task]) => typeof model.busy.get(task) === "number");
  return {
    size,
    caption: `${size} × ${size}, ${counted(queens.length, "queen")}`,
    status: [exploreStatus(), ...doing.map(([, text]) => text)].join(" "),
    heat: counts && hottest ? { counts, hottest } : undefined,
    traits: {
      queen: queens,
      found: queens.filter((queen) => !placed.includes(queen)),
      blocked,
      wrong: conflicts(moves.now).length > 0 ? conflicts(moves.now) : facts.blamed,
      possible: counts || queens.length === size ? [] : facts.possible?.filter((square) => !queens.includes(square)),
    },
  };
}

/** @returns {Scene} */
function watch() {
  const { search, isRunning, movesPerSecond } = model.watch;
  const { size, columns, from, moves, solutions, isOver } = search;
  const [row, queens] = [columns.length, squaresOf(size, columns)];
  const [isWon, left] = [row === size, from > 0 && !isOver ? [row * size + from - 1] : []];
  let status = "A queen goes on the first safe square of the next row. If there is none, the last queen is taken back.";
  if (row > 0) status = `A queen goes on ${nameOf(size, queens[row - 1])}.`;
  if (left.length > 0) status = `The queen on ${nameOf(size, left[0])} is taken back.`;
  if (isRunning && movesPerSecond > NARRATED_SPEED) status = "Searching…";
  if (isWon) status = `Solution ${solutions}, after ${counted(moves, "move")}.`;
  if (isOver) status = `Every way has been tried: ${counted(solutions, "solution")} in ${counted(moves, "move")}.`;
  const isOpen = !isWon && !isOver;
  return {
    size,
    caption: `${counted(moves, "move")}, ${counted(solutions, "solution")}`,
    status,
    isWon,
    traits: { queen: queens, left, line: isOpen ? lineOf(size, row) : [], attacked: isOpen ? attacked({ ...empty(size), queens }) : [] },
  };
}

export const scene = () => ({ play, explore, watch })[model.mode]();
