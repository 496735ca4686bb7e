// The page: holds the position, draws it, and asks the worker. Users' text only ever becomes textContent.

import { LARGEST, fromAddress, toAddress } from "./address.js";
import { answer } from "./jobs.js";

/** @import {Job, Position, Reply, Square} from "./jobs.js" */

/** @param {string} id */
const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const board = element("board");

/** @type {Position} */
let position = { size: 8, queens: [], blocked: [] };
/** @type {Reply} What the worker has said of this position. */
let known = {};
let running = new AbortController();
/** @type {Square} */
let focus = [0, 0];

/**
 * @param {Job["action"]} action
 * @param {Partial<Job>} [more]
 */
function ask(action, more = {}) {
  running.abort();
  const { signal } = (running = new AbortController());
  const send = (/** @type {Reply} */ reply) => void (signal.aborted || hear(reply));
  element("error").textContent = "";
  answer({ position, action, ...more }, send, signal).catch((error) => send({ error: String(error.message) }));
}

/** @param {Reply} reply */
function hear({ status, error, position: next, ...facts }) {
  if (next) return change(next);
  if (status) element("status").textContent = status;
  if (error) element("error").textContent = error;
  if (Object.keys(facts).length === 0) return;
  known = { hints: known.hints, blamed: known.blamed, ...facts };
  draw();
}

/** @param {Position} next */
function change(next) {
  known = {};
  if (next.size > LARGEST) {
    element("error").textContent = `This page shows boards up to ${LARGEST} wide.`;
    return;
  }
  if (next.size !== position.size) focus = [0, 0];
  position = next;
  history.replaceState(null, "", toAddress(position));
  element("size").value = String(position.size);
  element("status").textContent = "Thinking…";
  draw();
  ask("analyse");
}

/** @type {(squares: Square[] | undefined, square: Square) => boolean} */
const has = (squares, [row, column]) => squares?.some(([down, across]) => down === row && across === column) ?? false;

/**
 * @param {Square} square
 * @param {boolean} isBlocking
 */
function toggle(square, isBlocking) {
  const [queens, blocked] = [position.queens, position.blocked].map((squares) => squares.filter((other) => !has([other], square)));
  if (!has(isBlocking ? position.blocked : position.queens, square)) (isBlocking ? blocked : queens).push(square);
  focus = square;
  change({ size: position.size, queens, blocked });
}

/**
 * @param {string} role
 * @param {HTMLElement[]} children
 */
function part(role, children) {
  const made = Object.assign(document.createElement("div"), { role });
  made.append(...children);
  return made;
}

function draw() {
  const lines = [...Array(position.size).keys()];
  if (board.children.length !== position.size) {
    board.style.setProperty("--n", String(position.size));
    board.replaceChildren(...lines.map(() => part("row", lines.map(() => part("gridcell", [])))));
  }
  // Every solution uses a placed queen's square, which would make the others pale.
  const open = (known.heat ?? []).filter((_, row) => !position.queens.some(([taken]) => taken === row));
  const hottest = Math.max(1, ...open.flat().map(Number));
  for (const row of lines) for (const column of lines) drawSquare([row, column], hottest);
}

/** @param {Square} square */
const cellAt = ([row, column]) => /** @type {HTMLElement} */ (board.children[row].children[column]);

/**
 * @param {Square} square
 * @param {number} hottest
 */
function drawSquare(square, hottest) {
  const [row, column] = square;
  const [queen, blocked, blamed] = [position.queens, position.blocked, known.blamed].map((squares) => has(squares, square));
  const [found, heat] = [known.solution?.[row] === column, known.heat?.[row][column]];
  const hint = !queen && !known.solution && !known.heat && known.hints?.[row][column];
  const cell = cellAt(square);
  const classes = { dark: (row + column) % 2, heated: known.heat, blocked, queen, blamed, hint };
  cell.className = Object.entries(classes).flatMap(([name, isOn]) => (isOn ? [name] : [])).join(" ");
  cell.style.setProperty("--heat", `${100 * Math.min(1, Number(heat ?? 0) / hottest)}%`);
  cell.textContent = queen || found ? "♛" : blocked ? "×" : "";
  const facts = [queen ? "queen" : found && "queen of this solution", blocked && "blocked", blamed && "to blame", hint && "a queen can go here"];
  cell.title = cell.ariaLabel = [`Row ${row}, column ${column}`, ...facts, known.heat && `${heat} solutions`].filter(Boolean).join(", ");
  cell.tabIndex = has([focus], square) ? 0 : -1;
  cell.onclick = () => toggle(square, element("blocking").checked);
}

board.addEventListener("keydown", (event) => {
  const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (step) {
    const [row, column] = focus.map((line, axis) => Math.min(position.size - 1, Math.max(0, line + step[axis])));
    focus = [row, column];
    draw();
    cellAt(focus).focus();
  } else if (["Enter", " ", "x", "X"].includes(event.key)) {
    toggle(focus, event.key.toLowerCase() === "x" || element("blocking").checked);
  } else return;
  event.preventDefault();
});

const empty = () => ({ size: Number(element("size").value), queens: [], blocked: [] });
for (let size = 1; size <= LARGEST; size++) element("size").append(new Option(String(size)));
element("size").onchange = element("clear").onclick = () => change(empty());
element("complete").onclick = () => ask("complete");
element("generate").onclick = () => ask("generate", { position: { ...position, queens: [] } });
element("heat").onclick = () => (known.heat ? change(position) : ask("heat"));
element("next").onclick = () => ask("step", { index: (known.index ?? -1) + 1 });
element("previous").onclick = () => ask("step", { index: Math.max(0, (known.index ?? 0) - 1) });
element("read").onclick = () => ask("read", { text: element("text").value });

function readAddress() {
  const held = location.hash ? fromAddress(location.hash) : position;
  change(held ?? position);
  if (!held) element("error").textContent = "The address holds no board.";
}
addEventListener("hashchange", readAddress);
readAddress();
