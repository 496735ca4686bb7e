// What Hint says: the player's first mistake, or else one step.

import { nullIf } from "./library.js";
import { joined, lineOf, nameOf, rowAndColumn, toggled, without } from "./position.js";

/**
 * @import {Task} from "./library.js"
 * @import {Hint} from "./model.js"
 * @import {Position} from "./position.js"
 */

/** @type {(text: string) => Hint} */
const remark = (text) => ({ text, line: [] });

/**
 * @param {Task} task
 * @param {Position} clues
 * @param {Position} marks The player's. With the clues, they are no solution yet.
 * @returns {Promise<Hint>}
 */
export async function hintFor({ library, puzzleOf, options }, clues, marks) {
  const { size } = clues;
  const canBeSolved = async (/** @type {Position} */ some) => (await library.find(puzzleOf(joined(clues, some)), options)) !== null;
  const puzzle = puzzleOf(joined(clues, marks));
  let step;
  try {
    step = await library.nextStep(puzzle, options).catch(nullIf("SeveralSolutions"));
  } catch (error) {
    if (Object(error).kind === "NoSolution") return mistakeIn(marks, canBeSolved);
    throw error;
  }
  if (!step) return remark("Each open square is part of some solution, so put a queen on any of them.");
  const square = step.row * size + step.column;
  const sentence = step.sentence.replace(/\d+/g, (fromZero) => String(Number(fromZero) + 1));
  const forced = step.rule === "trial" ? puzzle.forcedMoves(step.row, step.column) : [];
  return {
    text: sentence.replace("force moves", "force moves (numbered)"),
    line: step.line === null ? [] : lineOf(size, step.line, step.lineIsColumn),
    move: { square, action: step.rule === "only-square" ? "toFill" : "toCross" },
    forced: forced.map(({ row, column, rule }) => ({ square: row * size + column, isQueen: rule === "only-square" })),
    after: toggled(marks, square, step.rule === "only-square" ? "queens" : "blocked"),
  };
}

/**
 * The first mark with which no solution is left. For a wrong cross it names only the row, since naming the square would give a queen away.
 * @param {Position} marks
 * @param {(marks: Position) => Promise<boolean>} canBeSolved
 * @returns {Promise<Hint>}
 */
async function mistakeIn(marks, canBeSolved) {
  const { size } = marks;
  /** @type {Position} */
  const earlier = { size, queens: [], blocked: [] };
  if (!(await canBeSolved(earlier))) return remark("This puzzle has no solution.");
  for (const queen of marks.queens) {
    earlier.queens.push(queen);
    if (await canBeSolved(earlier)) continue;
    return { text: `The queen at ${nameOf(size, queen)} leaves no solution, so take it back.`, line: [], move: { square: queen, action: "toTakeBack" }, after: without(marks, [queen]) };
  }
  for (const cross of marks.blocked) {
    earlier.blocked.push(cross);
    if (!(await canBeSolved(earlier))) break;
  }
  const [row] = rowAndColumn(size, earlier.blocked[earlier.blocked.length - 1]);
  const line = lineOf(size, row);
  return { text: `A cross in row ${row + 1} is wrong, so clear that row.`, line, suspects: marks.blocked.filter((cross) => line.includes(cross)), after: without(marks, line) };
}
