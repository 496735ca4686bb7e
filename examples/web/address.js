// The position in the page's address: the size, then the queens and the blocked squares by their number, as in #n=8&q=3.20&x=22.

/** @typedef {import("./jobs.js").Position} Position */

export const LARGEST = 32;

/** @param {Position} position */
export function toAddress({ size, queens, blocked }) {
  const [q, x] = [queens, blocked].map((squares) => squares.map(([row, column]) => row * size + column).join("."));
  return `#n=${size}&q=${q}&x=${x}`;
}

/**
 * @param {string} address
 * @returns {Position | null}
 */
export function fromAddress(address) {
  const [, n, ...lists] = /^#n=(\d+)&q=((?:\d+\.)*\d+|)&x=((?:\d+\.)*\d+|)$/.exec(address) ?? [];
  const size = Number(n);
  const numbers = lists.map((list) => (list ? list.split(".").map(Number) : []));
  if (!(size >= 1 && size <= LARGEST) || numbers.flat().some((number) => number >= size * size)) return null;
  /** @type {(number: number) => [number, number]} */
  const square = (number) => [Math.floor(number / size), number % size];
  return { size, queens: numbers[0].map(square), blocked: numbers[1].map(square) };
}
