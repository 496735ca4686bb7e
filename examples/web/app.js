// Turns what the user does into changes of the model, and keeps the address in step with it.

import { fromAddress, toAddress } from "./address.js";
import { board, cells } from "./board.js";
import * as explore from "./explore.js";
import { readAddress, showAddress } from "./history.js";
import { retry, stop } from "./library.js";
import { remember } from "./memory.js";
import { changed, model, onChange, tell } from "./model.js";
import * as play from "./play.js";
import { LARGEST, rowAndColumn, upTo } from "./position.js";
import { draw, drawProgress, element, scrolledAt } from "./view.js";
import * as watch from "./watch.js";

/**
 * @import {Place} from "./address.js"
 * @import {Level} from "./libnqueens/index.js"
 * @import {Mark} from "./position.js"
 */

const mode = () => ({ play, explore, watch })[model.mode];
/** The mode, if its board takes marks. */
const editor = () => ({ play, explore, watch: null })[model.mode];

/** @param {() => void} action */
function act(action) {
  [model.note, model.explore.refusal] = [null, ""];
  action();
  changed();
}

/** @param {Place} place */
async function copyLink(place) {
  try {
    await navigator.clipboard.writeText(new URL(toAddress(place), location.href).href);
    tell("info", place.mode === model.mode ? "The link is copied." : "The link is copied. It opens this puzzle in Play.");
  } catch {
    const way = place.mode === model.mode ? "Copy it" : "Press Play this, and copy it";
    tell("error", `The browser did not copy the link. ${way} from the address bar.`);
  }
}

/** @type {Record<string, () => void>} By the id of each button. */
const PRESSES = {
  undo: () => editor()?.go("before"),
  redo: () => editor()?.go("after"),
  clear: () => mode().clear(),
  copy: () => (model.mode === "explore" ? explore.share(copyLink) : copyLink(mode().place())),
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

/** A second press within so many milliseconds is the rest of a double click. */
const DOUBLE_CLICK = 600;
let lastHinted = { square: -1, time: 0 };

/** @param {Event} event A press uses the tool. On a hint's square it makes the hinted move, whatever the tool. */
function pressAt(event) {
  const [square, last] = [squareOf(event), lastHinted];
  const hinted = model.mode === "play" ? play.hintedAction(square) : null;
  const isRepeated = square === last.square && event.timeStamp - last.time < DOUBLE_CLICK;
  lastHinted = { square: hinted || isRepeated ? square : -1, time: event.timeStamp };
  if (!hinted && !isRepeated) return markAt(event, model.tool);
  event.preventDefault();
  if (hinted) act(hinted);
}

/** Two presses within so many pixels are on the same spot. */
const FINGER = 30;
/** The last press before the page scrolled itself. */
let lastPress = new MouseEvent("click");

/** @param {MouseEvent} event If the page has just scrolled under the finger, its next press was not meant for what is now there. */
function ignoreIfMisled(event) {
  if (event.timeStamp - scrolledAt > DOUBLE_CLICK) return void (lastPress = event);
  const isSameSpot = event.detail > 0 && Math.hypot(event.clientX - lastPress.clientX, event.clientY - lastPress.clientY) < FINGER;
  if (!isSameSpot || event.target === lastPress.target) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("click", ignoreIfMisled, { capture: true });
// For a Ctrl-click, Safari sends both of these events.
board.addEventListener("click", (event) => event.ctrlKey || pressAt(event));
board.addEventListener("contextmenu", (event) => markAt(event, "blocked"));
board.addEventListener("focusin", (event) => {
  model.focus = Math.max(0, squareOf(event));
  changed();
});
board.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const [key, size] = [event.key.toLowerCase(), board.children.length];
  /** @type {Record<string, Mark | null>} */
  const marks = { q: "queens", x: "blocked", delete: null, backspace: null };
  if (key === "enter" || key === " ") return event.repeat ? event.preventDefault() : pressAt(event);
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

/** The daily puzzle has the bare address, so that a bookmark of it is a new puzzle each day. */
const shownAddress = () => (model.mode === "play" && model.play.puzzle?.isDaily ? "#play" : toAddress(mode().place()));

function openAddress() {
  const place = fromAddress(readAddress());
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
}, drawProgress);
addEventListener("hashchange", openAddress);
openAddress();
