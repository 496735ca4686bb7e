// The garbage collector frees WebAssembly's memory late, and never within one turn of the event loop. So only the
// last few objects are kept there, and any other is made again from its owner's plain data.

/** @template {{free(): void}} Thing */
export class Pool {
  /** @type {Map<symbol, Thing>} From the least recently used on. */
  #kept = new Map();
  #most;

  /** @param {number} most */
  constructor(most) {
    this.#most = most;
  }

  /**
   * @template T
   * @param {symbol} owner
   * @param {() => Thing} make
   * @param {(thing: Thing) => T} work
   */
  use(owner, make, work) {
    const thing = this.#kept.get(owner) ?? make();
    // While it works, no call from a callback can free it.
    this.#kept.delete(owner);
    try {
      return work(thing);
    } finally {
      this.drop(owner);
      this.#kept.set(owner, thing);
      if (this.#kept.size > this.#most) this.drop(/** @type {symbol} */ (this.#kept.keys().next().value));
    }
  }

  /** @param {symbol} owner */
  drop(owner) {
    this.#kept.get(owner)?.free();
    this.#kept.delete(owner);
  }
}
