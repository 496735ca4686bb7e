// Draws the model. It sets only text, never markup, so whatever a user pasted stays text.

import { toAddress } from "./address.js";
import { board, drawBoard } from "./board.js";
import { STOPPABLE } from "./explore.js";
import { recall } from "./memory.js";
import { model } from "./model.js";
import { isUnsolved } from "./play.js";
import { isSolved } from "./position.js";
import { scene } from "./scenes.js";

/** @param {string} id */
export const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/**
 * Writing the same again would make a screen reader repeat it.
 * @param {string} id
 * @param {string} text
 */
function say(id, text) {
  const isNew = element(id).textContent !== text;
  if (isNew) element(id).textContent = text;
  return isNew;
}

/**
 * Setting the same again would close a list that is open.
 * @param {string} id
 * @param {string | number} value
 */
function choose(id, value) {
  if (element(id).value !== String(value)) element(id).value = String(value);
}

/** Which buttons have something to do. The others stay in their place, and keep the focus. */
function usable() {
  const { mode, busy, play, explore, watch } = model;
  const { moves } = mode === "play" ? play : explore;
  const { walk, facts } = explore;
  return {
    undo: moves.before.length > 0 || (mode === "explore" && walk?.shown !== undefined),
    redo: moves.after.length > 0,
    hint: isUnsolved(),
    take: play.hint?.after !== undefined,
    complete: !isSolved(explore.moves.now) && !walk?.shown,
    previous: (walk?.wanted ?? 0) > 0,
    next: !facts.count || (walk?.wanted ?? -1) + 1 < facts.count,
    count: facts.count === undefined && !busy.has("count"),
    stop: STOPPABLE.some((task) => busy.has(task)),
    run: !watch.search.isOver,
    step: !watch.search.isOver,
  };
}

export function drawProgress() {
  const done = STOPPABLE.map((task) => model.busy.get(task)).find((part) => typeof part === "number");
  element("progress").style.visibility = done === undefined ? "hidden" : "visible";
  element("progress").setAttribute("value", String(done ?? 0));
}

/** The last arrival that was brought into view. */
let seen = model.arrivals;
/** When the page last scrolled itself. */
export let scrolledAt = -Infinity;

/**
 * On a phone, the button that was pressed may be far from its answer.
 * @param {boolean} hasNewNote
 */
function bringIntoView(hasNewNote) {
  const [hasArrival, before] = [model.arrivals !== seen, scrollY];
  seen = model.arrivals;
  if (hasArrival) element("frame").scrollIntoView({ block: "nearest" });
  if (hasArrival || hasNewNote) element("message").scrollIntoView({ block: "nearest" });
  if (scrollY !== before) scrolledAt = performance.now();
}

export function draw() {
  const { mode, note, failed, busy, play, explore, watch } = model;
  const shown = scene();
  drawBoard(shown, model.focus);
  board.setAttribute("aria-readonly", String(mode === "watch"));
  document.body.dataset.mode = mode;
  for (const name of ["play", "explore", "watch"]) {
    element(`to-${name}`).setAttribute("href", recall(name) ?? `#${name}`);
    element(`to-${name}`).setAttribute("aria-current", name === mode ? "page" : "false");
  }

  say("caption", shown.caption);
  say("status", shown.status);
  element("message").classList.toggle("won", shown.isWon === true);
  const failure = [...failed.values()].at(-1);
  const noted = [failure && `The solver failed: ${failure.cause}.`, note?.text].filter(Boolean).join(" ");
  const hasNewNote = say("note", noted) && noted !== "";
  element("note").className = failure ? "error" : (note?.kind ?? "");
  // In a game an error takes the place of the status, so that no button moves under the player's finger.
  element("status").hidden = mode === "play" && note?.kind === "error";
  element("retry").hidden = !failure;
  drawProgress();

  for (const [id, isUsable] of Object.entries(usable())) element(id).setAttribute("aria-disabled", String(!isUsable));
  choose("size", mode === "play" ? play.wanted.size : shown.size);
  choose("level", play.wanted.level);
  choose("speed", watch.movesPerSecond);
  element(model.tool).checked = true;
  element("shading").checked = play.isShading;
  element("heat").checked = explore.isHeatWanted;
  element("scale").style.visibility = shown.heat ? "visible" : "hidden";
  say("hottest", (shown.heat?.hottest ?? 0).toLocaleString("en"));
  element("play-this").setAttribute("href", toAddress({ mode: "play", position: explore.moves.now }));
  const refusal = explore.refusal && `Not read: ${explore.refusal}.`;
  if (say("refusal", refusal) && refusal) element("refusal").scrollIntoView({ block: "nearest" });
  element("hint").setAttribute("aria-busy", String(busy.has("hint")));
  element("new").setAttribute("aria-busy", String(busy.has("deal")));
  say("run", watch.isRunning ? "Pause" : "Run");
  bringIntoView(hasNewNote);
}
