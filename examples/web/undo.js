// A position, with those before it and those that were undone.

/** @import {Position} from "./position.js" */

export class Undo {
  /** @type {Position[]} */
  before = [];
  /** @type {Position[]} */
  after = [];

  /** @param {Position} now */
  constructor(now) {
    this.now = now;
  }

  /**
   * @param {Position} next
   * @returns {boolean} Whether it differs.
   */
  set(next) {
    const key = (/** @type {Position} */ { size, queens, blocked }) => `${size} ${queens} ${blocked}`;
    if (key(next) === key(this.now)) return false;
    this.before.push(this.now);
    [this.now, this.after] = [next, []];
    return true;
  }

  /**
   * @param {"before" | "after"} way To undo or to redo.
   * @returns {boolean} Whether there was a position that way.
   */
  go(way) {
    const next = this[way].pop();
    if (!next) return false;
    this[way === "before" ? "after" : "before"].push(this.now);
    this.now = next;
    return true;
  }
}
