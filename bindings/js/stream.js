// Streams of solutions. One that the pool has let go is started again, and brought to where it was.

import { big } from "./convert.js";
import { Pool } from "./pool.js";

/** @import {Stream} from "./wasm/nqueens_js.js" */

const BATCH = 4096;
/** @type {Pool<Stream>} A stream holds up to 30 MiB. */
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
