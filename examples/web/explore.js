// Explore: a free board, and what can be said of it.

import { toAddress } from "./address.js";
import { anySeed, nullIf, numbered, positionOf, start, stop } from "./library.js";
import { recall, remember } from "./memory.js";
import { changed, model, tell } from "./model.js";
import { LARGEST, empty, isSolved, squaresOf, toggled } from "./position.js";
import { Undo } from "./undo.js";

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

/** The puzzle, without any solution that is shown on it. */
const subject = () => explore.moves.now;

/** @returns {Place} */
export const place = () => ({ mode: "explore", position: subject() });

/** What the puzzle is remembered by, if this tab has made it. */
const madeKey = () => `made ${toAddress(place())}`;

/**
 * A puzzle with one solution is shared for Play, since Explore would give its answer away. So this may have to count first.
 * @param {(place: Place) => void} send
 */
export function share(send) {
  const sendFor = (/** @type {boolean} */ hasOneSolution) => send({ ...place(), mode: hasOneSolution && !isSolved(subject()) ? "play" : "explore" });
  if (recall(madeKey()) !== null) return sendFor(true);
  if (explore.facts.hasMany !== undefined) return sendFor(explore.facts.count === 1n);
  tell("info", "The link will be copied in a moment.");
  start("share", async ({ library, puzzleOf, options }) => sendFor((await library.countUpTo(puzzleOf(subject()), 2, options)) === 1n));
}

let hasOpened = false;

/** @param {Place} place */
export function open({ position }) {
  // The first board has none before it to which Undo could go.
  if (position && !hasOpened) explore.moves = new Undo(position);
  hasOpened = true;
  if (!(position && edit(position))) analyse();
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
  if (explore.walk) explore.walk.wanted = explore.walk.shown?.index ?? -1;
  stop(...STOPPABLE);
}

function moved() {
  stop(...STOPPABLE, "share");
  [explore.facts, explore.walk] = [{}, null];
  if (explore.isHeatWanted && subject().size - subject().queens.length > LARGEST_COUNTED) {
    explore.isHeatWanted = false;
    tell("info", "A heat map of this board may take very long. Tick it again if you want one.");
  }
  analyse();
}

/** @param {Position} position */
function edit(position) {
  const isNew = explore.moves.set(position);
  if (isNew) moved();
  return isNew;
}

function hideSolution() {
  stop("solve");
  explore.walk = null;
}

/** @param {"before" | "after"} way While a solution is shown, Undo only takes that off the board. */
export function go(way) {
  if (way === "before" && explore.walk?.shown) hideSolution();
  else if (explore.moves.go(way)) moved();
}

/**
 * @param {number} square
 * @param {Mark | null} mark
 */
export function mark(square, mark) {
  const isPale = explore.walk?.shown?.queens.includes(square) && !subject().queens.includes(square);
  if (isPale && mark !== "blocked") tell("info", "Press Undo to hide the pale queens, and then place your own.");
  else if (!edit(toggled(subject(), square, mark))) hideSolution();
}

/** @type {(size: number) => unknown} */
export const resize = (size) => edit(empty(size)) || hideSolution();
export const clear = () => resize(explore.moves.now.size);

/** @returns {Walk} */
const walk = () => (explore.walk ??= { wanted: -1 });

/**
 * Shows a solution on the puzzle.
 * @param {number[] | null | undefined} columns
 * @param {number} index
 */
function show(columns, index) {
  if (!columns) {
    explore.walk = null;
    return tell("error", "This board cannot be completed.");
  }
  explore.walk = { wanted: index, shown: { index, queens: squaresOf(subject().size, columns) } };
}

export function complete() {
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
    if (!puzzle) return tell("error", "This board has no solution, even without its queens.");
    explore.walk = null;
    edit(positionOf(puzzle));
    remember(madeKey(), "");
    model.arrivals++;
  });
}

/** @param {string} text */
export function paste(text) {
  start("paste", ({ library }) => {
    try {
      const puzzle = library.Puzzle.parse(text);
      if (puzzle.size > LARGEST) return void (explore.refusal = `the board is ${puzzle.size} wide, but this page shows up to ${LARGEST}`);
      edit(positionOf(puzzle));
      model.arrivals++;
    } catch (error) {
      if (!(error instanceof Error && "kind" in error)) throw error;
      explore.refusal = error.message;
    }
  });
}
