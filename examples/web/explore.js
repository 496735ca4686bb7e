// Explore: a free board, and what can be said of it.

import { toAddress } from "./address.js";
import { anySeed, nullIf, numbered, positionOf, start, stop } from "./library.js";
import { changed, model, tell } from "./model.js";
import { LARGEST, empty, isSolved, squaresOf, toggled } from "./position.js";

/**
 * @import {Place} from "./address.js"
 * @import {Walk} from "./model.js"
 * @import {Mark, Position} from "./position.js"
 */

const { explore } = model;
/** So many solutions are counted at once at any size. */
export const FEW = 1000n;
/** A larger board is estimated, and counted only on request. */
const LARGEST_COUNTED = 18;
/** The standard errors of the first estimate, which comes at once, and of the last. */
const [ROUGH, FINE] = [0.1, 0.01];
/** The tasks that Stop ends. */
export const STOPPABLE = ["count", "heat", "solve"];

/** What the facts are about. */
export const subject = () => explore.walk?.base ?? explore.moves.now;

/** @returns {Place} It has the user's own queens, and not a solution that is being shown. */
export const place = () => ({ mode: "explore", position: subject() });

/** @param {Place} place */
export function open({ position }) {
  const isShown = position && toAddress({ mode: "explore", position }) === toAddress(place());
  if (isShown || !(position && edit(position))) analyse();
}

function analyse() {
  const { facts } = explore;
  const position = subject();
  if (explore.isHeatWanted && !facts.heat) countBySquare();
  start("facts", async ({ library, puzzleOf, options }) => {
    const puzzle = puzzleOf(position);
    const some = await library.countUpTo(puzzle, FEW, options);
    facts.hasMany = some === FEW;
    if (!facts.hasMany) facts.count = some;
    changed();
    if (some === 0n) {
      facts.blamed = numbered(position.size, await library.blame(puzzle, options));
      return;
    }
    const estimate = async (/** @type {number} */ goal) => {
      if (facts.count !== undefined || position.size <= LARGEST_COUNTED) return;
      facts.estimate = await library.estimate(puzzle, goal, options);
      facts.count ??= facts.estimate?.exact ?? undefined;
      changed();
    };
    if (position.size <= LARGEST_COUNTED) count();
    await estimate(ROUGH);
    facts.possible = (await library.hints(puzzle, options)).flat().flatMap((isPossible, square) => (isPossible ? [square] : []));
    changed();
    await estimate(FINE);
  });
}

export function count() {
  const { facts } = explore;
  if (facts.count !== undefined || model.busy.has("count")) return;
  start("count", async ({ library, puzzleOf, options }) => {
    facts.count = await library.count(puzzleOf(subject()), options);
  });
}

function countBySquare() {
  const { facts } = explore;
  start("heat", async ({ library, puzzleOf, options }) => {
    const rows = await library.countBySquare(puzzleOf(subject()), options);
    [facts.heat, facts.count] = [rows.flat(), rows[0].reduce((sum, count) => sum + count)];
    stop("count");
  });
}

/** @param {boolean} isWanted */
export function showHeat(isWanted) {
  explore.isHeatWanted = isWanted;
  if (isWanted && !explore.facts.heat) countBySquare();
  else stop("heat");
}

export function stopWork() {
  if (model.busy.has("heat")) explore.isHeatWanted = false;
  if (explore.walk) explore.walk.wanted = explore.walk.shown ?? -1;
  stop(...STOPPABLE);
}

/** @param {number} sizeBefore */
function moved(sizeBefore) {
  stop(...STOPPABLE);
  [explore.facts, explore.walk] = [{}, null];
  // On a larger board a heat map may take years, so it is asked for anew.
  explore.isHeatWanted &&= explore.moves.now.size <= sizeBefore;
  analyse();
}

/** @param {Position} position */
function edit(position) {
  const { size } = explore.moves.now;
  const isNew = explore.moves.set(position);
  if (isNew) moved(size);
  return isNew;
}

/** @param {"before" | "after"} way */
export function go(way) {
  const { size } = explore.moves.now;
  if (explore.moves.go(way)) moved(size);
}

/** @type {(square: number, mark: Mark | null) => boolean} */
export const mark = (square, mark) => edit(toggled(explore.moves.now, square, mark));
/** @type {(size: number) => boolean} */
export const resize = (size) => edit(empty(size));
export const clear = () => resize(explore.moves.now.size);

/** @returns {Walk} */
const walk = () => (explore.walk ??= { base: explore.moves.now, wanted: -1 });

/**
 * Makes a solution the position. One Undo ends the whole walk.
 * @param {number[] | null | undefined} columns
 * @param {number} index
 */
function show(columns, index) {
  if (!columns) {
    explore.walk = null;
    return tell("error", "This board cannot be completed.");
  }
  const { base, shown } = walk();
  const solution = { ...base, queens: squaresOf(base.size, columns) };
  if (shown === undefined) explore.moves.set(solution);
  else explore.moves.now = solution;
  Object.assign(walk(), { wanted: index, shown: index });
}

export function complete() {
  if (isSolved(explore.moves.now)) return;
  start("solve", async ({ library, puzzleOf, options }) => show(await library.find(puzzleOf(subject()), { ...options, seed: anySeed() }), -1));
}

/**
 * A press counts at once, even if the last one has not been answered.
 * @param {1 | -1} by
 */
export function step(by) {
  const wanted = Math.max(0, walk().wanted + by);
  walk().wanted = wanted;
  start("solve", async ({ library, puzzleOf, options }) => {
    const puzzle = puzzleOf(subject());
    const index = Number(await library.countUpTo(puzzle, wanted + 1, options)) - 1;
    const [solution] = index < 0 ? [] : await library.solutions(puzzle, { ...options, skip: index, limit: 1 });
    show(solution, index);
  });
}

export function makePuzzle() {
  start("solve", async ({ library, puzzleOf, options }) => {
    const blocksAlone = puzzleOf({ ...explore.moves.now, queens: [] });
    const puzzle = await library.generate(blocksAlone, { ...options, seed: anySeed() }).catch(nullIf("NoSolution"));
    if (puzzle) edit(positionOf(puzzle));
    else tell("error", "This board has no solution, even without its queens.");
  });
}

/** @param {string} text */
export function paste(text) {
  start("paste", ({ library }) => {
    try {
      const puzzle = library.Puzzle.parse(text);
      if (puzzle.size <= LARGEST) edit(positionOf(puzzle));
      else explore.refusal = `the board is ${puzzle.size} wide, but this page shows up to ${LARGEST}`;
    } catch (error) {
      if (!(error instanceof Error && "kind" in error)) throw error;
      explore.refusal = error.message;
    }
  });
}
