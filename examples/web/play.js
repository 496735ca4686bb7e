// Play: a puzzle with locked clues.

import { fromAddress, toAddress } from "./address.js";
import { hintFor } from "./hint.js";
import { anySeed, nullIf, positionOf, start, stop } from "./library.js";
import { recall, remember } from "./memory.js";
import { model, tell } from "./model.js";
import { empty, images, isSolved, joined, toggled } from "./position.js";
import { Undo } from "./undo.js";

/**
 * @import {Place} from "./address.js"
 * @import {Level} from "./libnqueens/index.js"
 * @import {Mark, Position} from "./position.js"
 */

const { play } = model;
/** @type {{size: number, level: Level}} Frozen, so that a day has one puzzle for everybody. */
const DAILY = { size: 10, level: "medium" };

/** @type {(clues: Position) => string} What a game is remembered by. */
const keyOf = (clues) => toAddress({ mode: "play", position: clues });

/** @type {(clues: Position) => Position} The player's marks in that game. */
const marksOn = (clues) => fromAddress(recall(keyOf(clues)) ?? "")?.position ?? empty(clues.size);

/** @returns {Place} */
export const place = () => ({ mode: "play", position: play.puzzle?.clues, day: play.puzzle?.day });

export const isUnsolved = () => play.puzzle !== null && !isSolved(joined(play.puzzle.clues, play.moves.now));

/** @param {Omit<Place, "mode">} place With no position, it is the daily puzzle. */
export function open({ position: clues, day }) {
  if (!clues) return openDaily();
  if (!play.puzzle || keyOf(clues) !== keyOf(play.puzzle.clues)) {
    [play.puzzle, play.moves] = [{ clues, day }, new Undo(marksOn(clues))];
    moved();
    if (!play.hasChosen.size) play.wanted.size = clues.size;
  }
  if (!play.puzzle.rating) rate(play.puzzle);
}

/** @param {NonNullable<typeof play.puzzle>} puzzle */
function rate(puzzle) {
  start("rate", async ({ library, puzzleOf, options }) => {
    const clues = puzzleOf(puzzle.clues);
    const count = await library.countUpTo(clues, 2, options);
    const level = count === 1n ? await library.level(clues, options) : null;
    puzzle.rating = level ?? (count === 0n ? "no solution" : "several solutions");
    if (level && !play.hasChosen.level) play.wanted.level = level;
  });
}

/** Deals a puzzle that this tab has not seen. If a small board has none left, it says so, and the game stays as it is. */
export function newPuzzle() {
  const { size, level } = play.wanted;
  start("deal", async ({ library, options }) => {
    // The library leaves out rotations and reflections, but to a player those are other puzzles.
    for (let limit = 1; ; limit *= 4) {
      const made = await library.puzzles(size, { ...options, seed: anySeed(), level, limit }).catch(nullIf("GaveUp"));
      if (!made) return tell("error", `There is no ${level} puzzle of size ${size}. Choose a larger size${level === "easy" ? "" : " or an easier level"}.`);
      const clues = made.map(positionOf).flatMap(images).find((image) => recall(keyOf(image)) === null);
      if (clues) return open({ position: clues });
      if (made.length < limit) return tell("error", `You have played all the ${level} puzzles of size ${size}. Choose another size or level.`);
    }
  });
}

/** Goes on with the daily puzzle that this tab has begun, even after midnight. Once that is solved, it opens today's. */
function openDaily() {
  const begun = fromAddress(recall("daily") ?? "");
  if (begun?.position && !isSolved(joined(begun.position, marksOn(begun.position)))) return showDaily(begun.position, begun.day);
  if (!play.puzzle?.isDaily) play.puzzle = null;
  today();
}

export function today() {
  const now = new Date();
  const seed = now.getFullYear() * 10000 + (now.getMonth() + 1) * 100 + now.getDate();
  start("deal", async ({ library, options }) => {
    const clues = positionOf(await library.generate(DAILY.size, { ...options, seed, level: DAILY.level }));
    showDaily(clues, String(seed).replace(/(..)(..)$/, "-$1-$2"));
  });
}

/**
 * @param {Position} clues
 * @param {string | undefined} day
 */
function showDaily(clues, day) {
  open({ position: clues });
  if (play.puzzle) Object.assign(play.puzzle, { day, isDaily: true });
  remember("daily", toAddress(place()));
}

/** @param {number} size */
export function resize(size) {
  [play.wanted.size, play.hasChosen.size] = [size, true];
}

/** @param {Level} level */
export function chooseLevel(level) {
  [play.wanted.level, play.hasChosen.level] = [level, true];
}

function moved() {
  stop("hint");
  play.hint = null;
  if (play.puzzle) remember(keyOf(play.puzzle.clues), toAddress({ mode: "explore", position: play.moves.now }));
}

/** @param {Position | undefined} marks */
function move(marks) {
  if (marks && play.moves.set(marks)) moved();
}

/**
 * @param {number} square
 * @param {Mark | null} mark
 */
export function mark(square, mark) {
  if (!play.puzzle) return;
  const { queens, blocked } = play.puzzle.clues;
  if (queens.includes(square) || blocked.includes(square)) tell("info", "That square is a clue, so it stays as it is.");
  else move(toggled(play.moves.now, square, mark));
}

/** @param {"before" | "after"} way */
export function go(way) {
  if (play.moves.go(way)) moved();
}

export function clear() {
  move(empty(play.moves.now.size));
}

export function hint() {
  const { puzzle, moves } = play;
  if (!puzzle || !isUnsolved()) return;
  start("hint", async (task) => {
    play.hint = await hintFor(task, puzzle.clues, moves.now);
  });
}

export function takeStep() {
  move(play.hint?.after);
}
