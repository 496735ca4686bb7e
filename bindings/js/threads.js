// Runs a question on a worker, in a browser or in Node. To abort it, the worker is ended.

import { compiled } from "./load.js";
import source from "./wasm/inside.js";

/**
 * @typedef {{done?: number, value?: any, error?: Error, kind?: string}} Reply
 * @typedef {{send(job: object): void, end(): void, hold(isBusy: boolean): void, hear(reply: Reply): void}} Thread
 */

/** More questions than this wait for their turn. */
const MOST = 8;
/** @type {Thread | undefined} */
let idle;
let running = 0;
/** @type {Set<() => void>} */
const waiting = new Set();
/** @type {string | undefined} */
let address;

/** @returns {Thread} */
function start() {
  const node = Reflect.get(globalThis, "process")?.getBuiltinModule?.("node:worker_threads");
  /** @type {any} Node's or a browser's. */
  const worker = node
    ? new node.Worker(source, { eval: true, execArgv: [] })
    : new Worker((address ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }))));
  /** @type {Thread} */
  const thread = {
    send: (job) => worker.postMessage(job),
    end: () => worker.terminate(),
    // An idle worker must not keep Node running.
    hold: (isBusy) => node && (isBusy ? worker.ref() : worker.unref()),
    hear() {},
  };
  const fail = (/** @type {{message?: string}} */ { message }) => thread.hear({ error: new Error(`the worker failed: ${message ?? "it could not start"}`) });
  if (node) worker.on("message", (/** @type {Reply} */ reply) => thread.hear(reply)).on("error", fail);
  else Object.assign(worker, { onmessage: (/** @type {MessageEvent} */ { data }) => thread.hear(data), onerror: fail });
  return thread;
}

/**
 * @param {object} job
 * @param {AbortSignal} [signal]
 * @param {(done: number) => boolean | void} [progress]
 * @returns {Promise<any>}
 */
export function onAThread(job, signal, progress) {
  return new Promise((resolve, reject) => {
    /** @type {Thread | undefined} */
    let thread;
    /** @type {(settle: () => void, isSound?: boolean) => void} */
    const finish = (settle, isSound = false) => {
      signal?.removeEventListener("abort", abort);
      settle();
      if (waiting.delete(begin)) return;
      if (thread) thread.hear = () => {};
      if (isSound && !idle) (idle = thread)?.hold(false);
      else thread?.end();
      running--;
      waiting.values().next().value?.();
    };
    const abort = () => finish(() => reject(signal?.reason));
    /** @param {Reply} reply */
    function hear({ done, value, error, kind }) {
      if (error) return finish(() => reject(kind ? Object.assign(error, { kind }) : error), kind !== undefined);
      if (done === undefined) return finish(() => resolve(value), true);
      try {
        if (progress?.(done) === true) throw Object.assign(new Error("the progress callback cancelled the search"), { kind: "Cancelled" });
      } catch (thrown) {
        if (!signal?.aborted) finish(() => reject(thrown));
      }
    }
    function begin() {
      waiting.delete(begin);
      running++;
      try {
        [thread, idle] = [idle ?? start(), undefined];
        thread.hear = hear;
        thread.hold(true);
        thread.send({ ...job, module: compiled() });
      } catch (error) {
        finish(() => reject(error));
      }
    }
    signal?.throwIfAborted();
    signal?.addEventListener("abort", abort);
    if (running < MOST) begin();
    else waiting.add(begin);
  });
}
