// Turns what the user does into changes of the model, and keeps the address in step with it.

import { fromAddress, toAddress } from "./address.js";
import { board, cells } from "./board.js";
import * as explore from "./explore.js";
import { showAddress } from "./history.js";
import { retry, stop } from "./library.js";
import { remember } from "./memory.js";
import { changed, model, onChange, tell } from "./model.js";
import * as play from "./play.js";
import { LARGEST, rowAndColumn, upTo } from "./position.js";
import { draw, element } from "./view.js";
import * as watch from "./watch.js";

/**
 * @import {Level} from "./libnqueens/index.js"
 * @import {Mark} from "./position.js"
 */

const mode = () => ({ play, explore, watch })[model.mode];
/** The mode, if its board takes marks. */
const editor = () => ({ play, explore, watch: null })[model.mode];

/** @param {(failed: typeof model.failed) => void} action It gets the tasks that have failed since the last action. */
function act(action) {
  const { failed } = model;
  [model.note, model.failed, model.explore.refusal] = [null, new Map(), ""];
  action(failed);
  changed();
}

async function copyLink() {
  try {
    await navigator.clipboard.writeText(new URL(toAddress(mode().place()), location.href).href);
    tell("info", "The link is copied.");
  } catch {
    tell("error", "The browser did not copy the link. Copy it from the address bar.");
  }
}

/** @type {Record<string, (failed: typeof model.failed) => void>} By the id of each button. */
const PRESSES = {
  undo: () => editor()?.go("before"),
  redo: () => editor()?.go("after"),
  clear: () => mode().clear(),
  copy: copyLink,
  retry,
  hint: play.hint,
  take: play.takeStep,
  new: play.newPuzzle,
  today: play.today,
  complete: explore.complete,
  previous: () => explore.step(-1),
  next: () => explore.step(1),
  count: explore.count,
  stop: explore.stopWork,
  make: explore.makePuzzle,
  read: () => explore.paste(element("text").value),
  run: () => watch.run(!model.watch.isRunning),
  step: watch.step,
  restart: watch.clear,
};

/** @type {Record<string, (input: HTMLInputElement) => void>} By the id of each list and box. */
const CHOICES = {
  size: ({ value }) => mode().resize(Number(value)),
  level: ({ value }) => play.chooseLevel(/** @type {Level} */ (value)),
  speed: ({ value }) => watch.setSpeed(Number(value)),
  queens: () => (model.tool = "queens"),
  blocked: () => (model.tool = "blocked"),
  shading: ({ checked }) => (model.play.isShading = checked),
  heat: ({ checked }) => explore.showHeat(checked),
};

/** @param {string} id */
function press(id) {
  if (element(id).getAttribute("aria-disabled") !== "true") act(PRESSES[id]);
}

element("size").append(...upTo(LARGEST).map((index) => new Option(String(index + 1))));
for (const id of Object.keys(PRESSES)) element(id).addEventListener("click", () => press(id));
for (const id of Object.keys(CHOICES)) element(id).addEventListener("input", () => act(() => CHOICES[id](element(id))));

/** @param {Event} event */
const squareOf = (event) => cells.indexOf(/** @type {HTMLElement} */ (event.target));

/**
 * @param {Event} event
 * @param {Mark | null} mark
 */
function markAt(event, mark) {
  if (squareOf(event) < 0 || !editor()) return;
  event.preventDefault();
  act(() => editor()?.mark(squareOf(event), mark));
}

/** @param {Event} event What a press puts on a square: the tool's mark, unless a hint says to cross that square out. */
const pressedMark = (event) => (model.mode === "play" && model.play.hint?.toCross === squareOf(event) ? "blocked" : model.tool);

// For a Ctrl-click, Safari sends both of these events.
board.addEventListener("click", (event) => event.ctrlKey || markAt(event, pressedMark(event)));
board.addEventListener("contextmenu", (event) => markAt(event, "blocked"));
board.addEventListener("focusin", (event) => {
  model.focus = Math.max(0, squareOf(event));
  changed();
});
board.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const [key, size] = [event.key.toLowerCase(), board.children.length];
  /** @type {Record<string, Mark | null>} */
  const marks = { enter: pressedMark(event), " ": pressedMark(event), q: "queens", x: "blocked", delete: null, backspace: null };
  if (key in marks) return event.repeat ? event.preventDefault() : markAt(event, marks[key]);
  const step = { arrowup: [-1, 0], arrowdown: [1, 0], arrowleft: [0, -1], arrowright: [0, 1], home: [0, -size], end: [0, size] }[key];
  if (!step) return;
  event.preventDefault();
  const [row, column] = rowAndColumn(size, squareOf(event)).map((line, axis) => Math.min(size - 1, Math.max(0, line + step[axis])));
  cells[row * size + column].focus();
});
addEventListener("keydown", (event) => {
  const id = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
  if (!id || !(event.ctrlKey || event.metaKey) || event.target === element("text")) return;
  event.preventDefault();
  press(id);
});

/** Today's puzzle has the bare address, so that a bookmark of it is a new puzzle each day. */
const shownAddress = () => (model.mode === "play" && model.play.puzzle?.isToday ? "#play" : toAddress(mode().place()));

function openAddress() {
  const place = fromAddress(location.hash);
  stop();
  watch.run(false);
  model.mode = place?.mode ?? model.mode;
  act(() => mode().open(place ?? mode().place()));
  shown = shownAddress();
  if (!place) tell("error", "The address holds no board.");
}

/** The address of what the page shows. The address bar may lag behind it. */
let shown = "";

onChange(() => {
  const address = shownAddress();
  remember(model.mode, address);
  draw();
  // Back leads to the last puzzle, but not through each edit of a free board.
  showAddress(address, model.mode === "play" && address !== shown);
  shown = address;
});
addEventListener("hashchange", openAddress);
openAddress();
