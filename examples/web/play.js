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

/** @type {(clues: Position) => boolean} */
const isWon = (clues) => isSolved(joined(clues, marksOn(clues)));

/** Deals a puzzle that this tab has not seen, or else one that it has left unsolved. If there is none, the game stays as it is. */
export function newPuzzle() {
  const { size, level } = play.wanted;
  start("deal", async ({ library, options }) => {
    if (!(await library.find(size, options))) return tell("error", `There is no puzzle of size ${size}. Choose another size.`);
    for (let limit = 1; ; limit *= 4) {
      const made = await library.puzzles(size, { ...options, seed: anySeed(), level, limit }).catch(nullIf("GaveUp"));
      if (!made) return tell("error", `There is no ${level} puzzle of size ${size}. Choose a larger size${level === "easy" ? "" : " or an easier level"}.`);
      // The library leaves out rotations and reflections, but to a player those are other puzzles.
      const all = made.map(positionOf).flatMap(images);
      const unseen = all.find((clues) => recall(keyOf(clues)) === null);
      if (!unseen && made.length === limit) continue;
      const clues = unseen ?? nextUnsolved(all);
      if (!clues) return tell("error", `You have solved every other ${level} puzzle of size ${size}. Choose another size or level.`);
      model.arrivals++;
      return open({ position: clues });
    }
  });
}

/** @param {Position[]} all They come round in the order of their addresses, from the one on the board. */
function nextUnsolved(all) {
  const now = toAddress({ ...place(), day: undefined });
  const others = all.filter((clues) => keyOf(clues) !== now && !isWon(clues)).sort((one, other) => (keyOf(one) < keyOf(other) ? -1 : 1));
  return others.find((clues) => keyOf(clues) > now) ?? others.at(0);
}

/** Goes on with the daily puzzle that this tab has begun, even after midnight. Once that is solved, it opens today's. */
function openDaily() {
  const begun = fromAddress(recall("daily") ?? "");
  if (begun?.position && !isWon(begun.position)) return showDaily(begun.position, begun.day);
  if (!play.puzzle?.isDaily) play.puzzle = null;
  today();
}

export function today() {
  const now = new Date();
  const seed = now.getFullYear() * 10000 + (now.getMonth() + 1) * 100 + now.getDate();
  const day = String(seed).replace(/(..)(..)$/, "-$1-$2");
  // An earlier day's game gets an address of its own, to which Back can return.
  if (play.puzzle && play.puzzle.day !== day) play.puzzle.isDaily = false;
  start("deal", async ({ library, options }) => {
    showDaily(positionOf(await library.generate(DAILY.size, { ...options, seed, level: DAILY.level })), day);
    model.arrivals++;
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
    model.arrivals++;
  });
}

export function takeStep() {
  move(play.hint?.after);
}

/**
 * What a press on this square does if the hint names it, whatever the tool.
 * @param {number} square
 */
export function hintedAction(square) {
  if (play.hint?.move?.square === square) return takeStep;
  return play.hint?.suspects?.includes(square) ? () => mark(square, null) : null;
}
