// Streams of solutions, draws and puzzles. Only twelve keep their memory. If an older one is read again, it is started
// anew and brought to where it was.

import { big } from "./convert.js";
import { Pool } from "./pool.js";

/** @import {Stream} from "./wasm/nqueens_js.js" */

const BATCH = 4096;
/** @type {Pool<any>} A stream of solutions holds up to 30 MiB. */
const pool = new Pool(12);

/**
 * @param {() => Stream} start
 * @param {number} n
 * @param {import("./puzzle.js").Options} options
 * @returns {Generator<number[], void>}
 */
export function read(start, n, { skip, progress, unique, order }) {
  const key = Symbol();
  let passed = 0n;

  /** @param {Stream} stream */
  function catchUp(stream) {
    if (!unique && order !== "any") return stream.skip(passed, progress);
    // These cannot be skipped by counting. On one thread they come in the same order each time.
    for (let left = Number(passed); left > 0; ) left -= stream.next_batch(Math.min(left, BATCH), progress).length / n;
  }

  /**
   * @template T
   * @param {(stream: Stream) => T} work
   */
  function use(work) {
    let isNew = false;
    const make = () => ((isNew = true), start());
    return pool.use(key, make, (stream) => (isNew && passed > 0n && catchUp(stream), work(stream)));
  }

  function* solutions() {
    try {
      if (skip !== undefined) use((stream) => stream.skip(big("skip", skip), progress));
      passed = big("skip", skip ?? 0);
      for (let batch; (batch = use((stream) => stream.next_batch(BATCH, progress))).length > 0; ) {
        passed += BigInt(batch.length / n);
        for (let at = 0; at < batch.length; at += n) yield Array.from(batch.subarray(at, at + n));
      }
    } finally {
      pool.drop(key);
    }
  }

  // Bad settings are refused at once.
  use(() => {});
  return solutions();
}

/**
 * The items of a stream that gives the same ones each time it is started.
 * @template {{free(): void}} Source
 * @template Item
 * @param {() => Source} start
 * @param {(source: Source) => Item | null} next It gives null at the end.
 * @param {number} [limit]
 * @returns {Generator<Item, void>}
 */
export function repeatable(start, next, limit = Infinity) {
  const key = Symbol();
  let taken = 0;

  function restart() {
    const source = start();
    try {
      for (let passed = 0; passed < taken; passed++) next(source);
    } catch (error) {
      source.free();
      throw error;
    }
    return source;
  }

  function* items() {
    try {
      for (let item; taken < limit && (item = pool.use(key, restart, next)) !== null; ) {
        taken++;
        yield item;
      }
    } finally {
      pool.drop(key);
    }
  }

  // Bad settings are refused at once.
  pool.use(key, restart, () => {});
  return items();
}
