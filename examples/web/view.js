// Draws the model. It sets only text, never markup, so whatever a user pasted stays text.

import { toAddress } from "./address.js";
import { board, drawBoard } from "./board.js";
import { STOPPABLE, subject } from "./explore.js";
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
    undo: moves.before.length > 0,
    redo: moves.after.length > 0,
    hint: isUnsolved(),
    take: play.hint?.after !== undefined,
    complete: !isSolved(explore.moves.now),
    previous: (walk?.wanted ?? 0) > 0,
    next: !facts.count || (walk?.wanted ?? -1) + 1 < facts.count,
    count: facts.count === undefined && !busy.has("count"),
    stop: STOPPABLE.some((task) => busy.has(task)),
    run: !watch.search.isOver,
    step: !watch.search.isOver,
  };
}

export function draw() {
  const { mode, note, busy, play, explore, watch } = model;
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
  say("note", note?.text ?? "");
  element("note").className = note?.kind ?? "";
  // In a game an error takes the place of the status, so that no button moves under the player's finger.
  element("status").hidden = mode === "play" && note?.kind === "error";
  element("retry").hidden = note?.kind !== "failure";
  const done = STOPPABLE.map((task) => busy.get(task)).find((part) => typeof part === "number");
  element("progress").style.visibility = done === undefined ? "hidden" : "visible";
  element("progress").setAttribute("value", String(done ?? 0));

  for (const [id, isUsable] of Object.entries(usable())) element(id).setAttribute("aria-disabled", String(!isUsable));
  choose("size", mode === "play" ? play.wanted.size : shown.size);
  choose("level", play.wanted.level);
  choose("speed", watch.movesPerSecond);
  element(model.tool).checked = true;
  element("shading").checked = play.isShading;
  element("heat").checked = explore.isHeatWanted;
  element("scale").style.visibility = shown.heat ? "visible" : "hidden";
  say("hottest", (shown.heat?.hottest ?? 0).toLocaleString("en"));
  element("play-this").setAttribute("href", toAddress({ mode: "play", position: subject() }));
  const refusal = explore.refusal && `Not read: ${explore.refusal}.`;
  if (say("refusal", refusal) && refusal) element("refusal").scrollIntoView({ block: "nearest" });
  element("hint").setAttribute("aria-busy", String(busy.has("hint")));
  element("new").setAttribute("aria-busy", String(busy.has("deal")));
  say("run", watch.isRunning ? "Pause" : "Run");
}
