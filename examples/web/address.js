// The page's address. Its numbers are the size, the squares of the queens, and the blocked squares.
//
//   #n=8&q=3.20&x=22                       Explore
//   #play&n=8&q=3.20&x=&day=2026-12-26     Play: the clues alone, and the day if it is a day's puzzle
//   #watch&n=8                             Watch
//   #play                                  today's puzzle, or an earlier day's that this tab has not finished
//   #explore, #watch                       that mode as it starts
//
// `q` and `x` may be left out.

import { LARGEST } from "./position.js";

/**
 * @import {Position} from "./position.js"
 * @typedef {"play" | "explore" | "watch"} Mode
 * @typedef {{mode: Mode, position?: Position, day?: string}} Place
 */

const FORM = /^#(?:(play|watch)&)?n=(\d+)(?:&q=((?:\d+\.)*\d+|))?(?:&x=((?:\d+\.)*\d+|))?(?:&day=(\d{4}-\d\d-\d\d))?$/;

/** @param {Place} place */
export function toAddress({ mode, position, day }) {
  if (!position) return `#${mode}`;
  if (mode === "watch") return `#watch&n=${position.size}`;
  const board = `n=${position.size}&q=${position.queens.join(".")}&x=${position.blocked.join(".")}`;
  return mode === "explore" ? `#${board}` : `#play&${board}${day ? `&day=${day}` : ""}`;
}

/**
 * @param {string} address
 * @returns {Place | null}
 */
export function fromAddress(address) {
  const bare = address.slice(1) || "play";
  if (bare === "play" || bare === "explore" || bare === "watch") return { mode: bare };
  const [, mode = "explore", n, q, x, day] = FORM.exec(address) ?? [];
  const size = Number(n);
  const [queens, blocked] = [q, x].map((list) => (list ? [...new Set(list.split(".").map(Number))] : []));
  if (!(size >= 1 && size <= LARGEST) || [...queens, ...blocked].some((square) => square >= size * size)) return null;
  return { mode: /** @type {Mode} */ (mode), position: { size, queens, blocked }, day };
}
