// Draws a scene's squares.

import { counted } from "./numbers.js";
import { nameOf, upTo } from "./position.js";

/**
 * @import {Scene} from "./scenes.js"
 * @typedef {keyof typeof TRAITS} Trait
 */

/** What a square can be: its class in style.css, and what a screen reader says. */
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
  doomed: "to be crossed out",
};
const SHORT = new Intl.NumberFormat("en", { notation: "compact" });

export const board = /** @type {HTMLElement} */ (document.getElementById("board"));
/** @type {HTMLElement[]} By square. */
export const cells = [];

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
export function drawBoard({ size, traits, heat, isWon }, focus) {
  if (cells.length !== size * size) build(size);
  board.classList.toggle("won", isWon === true);
  board.classList.toggle("heated", heat !== undefined);
  const names = /** @type {Trait[]} */ (Object.keys(TRAITS));
  const sets = names.map((name) => new Set(traits[name]));
  cells.forEach((cell, square) => {
    const own = names.filter((_, index) => sets[index].has(square));
    const count = heat?.counts[square];
    const share = heat ? Math.min(1, Number(count) / Number(heat.hottest)) : 0;
    const sign = own.includes("queen") || own.includes("left") ? "♛" : own.includes("blocked") || own.includes("crossed") || own.includes("doomed") ? "×" : "";
    const said = [nameOf(size, square), ...own.map((name) => TRAITS[name]), ...(count === undefined ? [] : [counted(count, "solution")])];
    cell.className = [...own, ...(!sign && heat ? ["number"] : [])].join(" ");
    cell.style.setProperty("--heat", `${100 * share}%`);
    cell.textContent = sign || (count === undefined ? "" : SHORT.format(count));
    cell.title = count === undefined ? "" : counted(count, "solution");
    cell.setAttribute("aria-label", said.join(", "));
    cell.tabIndex = square === (focus < cells.length ? focus : 0) ? 0 : -1;
  });
}
