// Checks and conversions at the WebAssembly boundary, which by itself would round and wrap.

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {number}
 */
export function natural(name, value) {
  if (typeof value !== "number") throw new TypeError(`${name} is a ${typeof value}, but must be a number`);
  if (!Number.isInteger(value) || value < 0 || value >= 2 ** 32) {
    throw new RangeError(`${name} is ${value}, but must be a whole number from 0 to 2^32 - 1`);
  }
  return value;
}

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {bigint}
 */
export function big(name, value) {
  const number = Number.isSafeInteger(value) ? BigInt(Number(value)) : value;
  if (typeof number === "bigint" && number === BigInt.asUintN(64, number)) return number;
  throw new RangeError(`${name} is ${String(value)}, but must be an exact whole number from 0 to 2^64 - 1`);
}

/**
 * @template T
 * @param {T[]} items
 * @param {number} width
 * @returns {T[][]}
 */
export function rowsOf(items, width) {
  return Array.from({ length: items.length / width }, (_, row) => items.slice(row * width, (row + 1) * width));
}

/**
 * @param {Uint32Array} flat
 * @returns {[number, number][]}
 */
export function pairs(flat) {
  return rowsOf([...flat], 2).map(([row, column]) => [row, column]);
}

/** @param {Iterable<number>} columns */
export const columnsOf = (columns) => Uint32Array.from([...columns], (column) => natural("a column", column));

/** @param {Iterable<[number, number]>} squares */
export const flat = (squares) => [...squares].flatMap(([row, column]) => [natural("row", row), natural("column", column)]);

/** @param {unknown} text */
export function textOf(text) {
  if (typeof text !== "string") throw new TypeError("the text must be a string");
  return text;
}

/**
 * @template {object} T
 * @param {string[]} names
 * @param {T} options
 */
export function only(names, options) {
  if (typeof options !== "object" || options === null) throw new TypeError("the options must be an object");
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown !== undefined) throw new TypeError(`${JSON.stringify(unknown)} is no option; there are ${names.join(", ")}`);
  return options;
}
