// Streams of solutions, draws and puzzles. Only twelve keep their memory. If an older one is read again, it is started
// anew and brought to where it was.

import { big } from "./convert.js";
import { Pool } from "./pool.js";

/** @import {Stream} from "./wasm/nqueens_js.js" */

const BATCH = 4096;
/** @type {Pool<any>} A stream of solutions holds up to 30 MiB. */
const pool = new Pool(12);
/** It has the likes of `take` and `map`, where the engine knows them. */
const ITERATOR = Object.getPrototypeOf(Object.getPrototypeOf([].values()));

/**
 * Like a generator, but one that goes on where it was after `take` has thrown.
 * @template {{free(): void}} Source
 * @template Item
 * @param {() => Source} start
 * @param {(source: Source) => void} catchUp Brings a new source to where the stream is.
 * @param {(use: <T>(work: (source: Source) => T) => T) => Item | null} take It gives null at the end.
 * @returns {Generator<Item, void>}
 */
function stream(start, catchUp, take) {
  const key = Symbol();
  let isBehind = true;
  let hasEnded = false;
  const restart = () => ((isBehind = true), start());

  /** @type {<T>(work: (source: Source) => T) => T} */
  const use = (work) =>
    pool.use(key, restart, (source) => {
      if (isBehind) catchUp(source);
      isBehind = false;
      return work(source);
    });

  function end() {
    hasEnded = true;
    pool.drop(key);
    return { done: true, value: undefined };
  }

  function next() {
    try {
      const value = hasEnded ? null : take(use);
      return value === null ? end() : { done: false, value };
    } catch (error) {
      // It is not known how far a source got in catching up.
      if (isBehind) pool.drop(key);
      throw error;
    }
  }

  // Bad settings are refused at once.
  pool.use(key, restart, () => {});
  const raise = (/** @type {unknown} */ error) => {
    end();
    throw error;
  };
  return Object.assign(Object.create(ITERATOR), { next, return: end, throw: raise });
}

/**
 * @param {() => Stream} start
 * @param {number} n
 * @param {import("./puzzle.js").Options} options
 * @returns {Generator<number[], void>}
 */
export function read(start, n, { skip = 0, progress, unique, order }) {
  const skipped = big("skip", skip);
  let fetched = 0;
  /** @type {Uint8Array} */
  let batch = new Uint8Array();
  let at = 0;

  /** @param {Stream} source */
  function catchUp(source) {
    // Some streams cannot be skipped by counting. On one thread they come in the same order each time.
    let left = unique || order === "any" ? fetched : 0;
    const counted = skipped + BigInt(fetched - left);
    if (counted > 0n) source.skip(counted, progress);
    while (left > 0) left -= source.next_batch(Math.min(left, BATCH), progress).length / n;
  }

  return stream(start, catchUp, (use) => {
    if (at === batch.length) {
      [batch, at] = [use((source) => source.next_batch(BATCH, progress)), 0];
      fetched += batch.length / n;
    }
    return batch.length > 0 ? Array.from(batch.subarray(at, (at += n))) : null;
  });
}

/**
 * The items of a stream that gives the same ones each time it is started.
 * @template {{free(): void}} Source
 * @template Item
 * @param {() => Source} start
 * @param {(source: Source) => any[]} next The fields of an item. There are none at the end.
 * @param {(fields: any[]) => Item} convert
 * @param {number} [limit]
 * @returns {Generator<Item, void>}
 */
export function repeatable(start, next, convert, limit = Infinity) {
  let taken = 0;

  /** @param {Source} source */
  function catchUp(source) {
    for (let passed = 0; passed < taken; passed++) next(source);
  }

  return stream(start, catchUp, (use) => {
    const fields = taken < limit ? use(next) : [];
    return fields.length > 0 ? (taken++, convert(fields)) : null;
  });
}
