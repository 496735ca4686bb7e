// Draws a scene's squares.

import { counted } from "./numbers.js";
import { nameOf, upTo } from "./position.js";

/**
 * @import {Scene} from "./scenes.js"
 * @typedef {keyof typeof TRAITS} Trait
 */

/** What a square can be: its class in board.css, and what a screen reader says. */
const TRAITS = {
  queen: "queen",
  crossed: "crossed out",
  blocked: "blocked",
  clue: "clue",
  found: "of this solution",
  wrong: "in conflict",
  possible: "a queen can go here",
  attacked: "attacked",
  left: "just taken back",
  line: "in the highlighted line",
  pointed: "the hint's square",
  toFill: "to get a queen",
  toCross: "to be crossed out",
  toTakeBack: "to be taken back",
  forcedQueen: "would get a queen",
  forcedCross: "would be crossed out",
};
/** @type {[string, Trait[]][]} The sign that a square shows, by the traits that give it. */
const SIGNS = [["♛", ["queen", "left", "forcedQueen"]], ["×", ["blocked", "crossed", "toCross", "forcedCross"]]];
const SHORT = new Intl.NumberFormat("en", { notation: "compact" });

export const board = /** @type {HTMLElement} */ (document.getElementById("board"));
/** @type {HTMLElement[]} By square. */
export const cells = [];
/** @type {WeakMap<HTMLElement, string>} What each square shows. It is touched only if that changes. */
const drawn = new WeakMap();

/**
 * @param {"row" | "gridcell"} role
 * @param {number} index Of the row, or of the cell in its row.
 */
function part(role, index) {
  const made = document.createElement("div");
  made.setAttribute("role", role);
  made.dataset.number = String(index + 1);
  return made;
}

/** @param {number} size */
function build(size) {
  const hadFocus = board.contains(document.activeElement);
  cells.splice(0, cells.length, ...upTo(size * size).map((square) => Object.assign(part("gridcell", square % size), { tabIndex: -1 })));
  board.style.setProperty("--n", String(size));
  const rows = upTo(size).map((row) => part("row", row));
  rows.forEach((made, row) => made.append(...cells.slice(row * size, (row + 1) * size)));
  board.replaceChildren(...rows);
  if (hadFocus) cells[0].focus();
}

/**
 * @param {Scene} scene
 * @param {number} focus
 */
export function drawBoard({ size, traits, order = [], heat, isWon }, focus) {
  if (cells.length !== size * size) build(size);
  board.classList.toggle("won", isWon === true);
  board.classList.toggle("heated", heat !== undefined);
  const names = /** @type {Trait[]} */ (Object.keys(TRAITS));
  const sets = names.map((name) => new Set(traits[name]));
  cells.forEach((cell, square) => {
    const own = names.filter((_, index) => sets[index].has(square));
    const count = heat?.counts[square];
    const share = heat ? Math.min(1, Number(count) / Number(heat.hottest)) : 0;
    const sign = SIGNS.find(([, givers]) => givers.some((name) => own.includes(name)))?.[0];
    const turn = order.indexOf(square) + 1;
    const said = [nameOf(size, square), ...own.map((name) => TRAITS[name]), ...(turn ? [`move ${turn}`] : []), ...(count === undefined ? [] : [counted(count, "solution")])];
    const isFocused = square === (focus < cells.length ? focus : 0);
    const look = `${said} ${share} ${isFocused}`;
    if (drawn.get(cell) === look) return;
    drawn.set(cell, look);
    cell.dataset.turn = turn ? String(turn) : "";
    cell.className = [...own, ...(!sign && heat ? ["number"] : [])].join(" ");
    cell.style.setProperty("--heat", `${100 * share}%`);
    cell.textContent = sign || (count === undefined ? "" : SHORT.format(count));
    cell.title = count === undefined ? "" : counted(count, "solution");
    cell.setAttribute("aria-label", said.join(", "));
    cell.tabIndex = isFocused ? 0 : -1;
  });
}
