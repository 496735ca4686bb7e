// Counts and times in words that a pupil knows.

/** @import {Estimate} from "./libnqueens/index.js" */

const IN_WORDS = new Intl.NumberFormat("en", { notation: "compact", compactDisplay: "long", maximumSignificantDigits: 3 });
const ROUNDED = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
/** The most that rounding to three digits changes a number, as a part of it. */
const ROUNDING = 0.005;
/** Roughly how many solutions a browser counts in a second on a large board. It only chooses a word such as "hours". */
const SOLUTIONS_PER_SECOND = 2e9;
/** @type {[seconds: number, word: string][]} */
const LONG_TIMES = [[3e7, "years"], [2e5, "days"], [6000, "hours"], [100, "minutes"]];

/** @type {(count: number | bigint, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${Number(count) === 1 ? "" : "s"}`;

/** @param {Estimate} estimate Its margin is two standard errors, which holds 19 times in 20. */
export function about({ ln, error }) {
  const count = Math.exp(ln);
  // English has no everyday word beyond trillions.
  const number = (count >= 1e6 && count < 1e15 ? IN_WORDS : ROUNDED).format(count);
  return `About ${number} solutions, give or take ${Math.ceil(100 * (Math.expm1(2 * error) + ROUNDING))}%.`;
}

/** @param {Estimate} estimate */
export function warning({ ln }) {
  const [, word] = LONG_TIMES.find(([seconds]) => Math.exp(ln) / SOLUTIONS_PER_SECOND >= seconds) ?? [];
  return word ? ` An exact count or a heat map would take ${word}.` : "";
}
