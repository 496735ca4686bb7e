// A pool of workers, in a browser or in Node. A question waits until one is free.

import { compiled } from "./load.js";
import source from "./wasm/inside.js";

/**
 * @import {Estimate} from "./puzzle.js"
 * @typedef {{name?: string, message: string, kind?: string}} Failure An Error as plain data.
 * @typedef {{done?: number, estimate?: Estimate, value?: any, failure?: Failure}} Reply
 * @typedef {{signal?: AbortSignal, progress?: (done: number) => boolean | void, soFar?: (estimate: Estimate) => void}} Listeners
 *
 * @typedef {object} Thread
 * @property {(job: object) => void} send
 * @property {(reply: Reply) => void} hear
 * @property {(isBusy: boolean) => void} hold
 * @property {() => void} interrupt Asks it to drop its question. It then replies, or else is ended.
 * @property {() => void} end
 *
 * @typedef {Listeners & {job: object, resolve(value: any): void, reject(reason: unknown): void, thread?: Thread}} Call
 */

/** A browser's worker has so many milliseconds to notice an interruption. */
const GRACE = 400;
/** Chromium lets a busy worker run on for so many milliseconds after `terminate`. */
const LINGERING = 2000;

let most = 8;
/** The workers that are busy, including those that are interrupted and have not yet stopped. */
let running = 0;
/** @type {Thread | undefined} */
let idle;
/** @type {Set<Call>} */
const waiting = new Set();
/** @type {WeakMap<AbortSignal, Set<Call>>} A signal gets one listener, however many calls share it. */
const watched = new WeakMap();
/** @type {string | undefined} */
let address;

/** @param {number} size */
export function resize(size) {
  most = size;
  startWaiting();
}

/** @type {(thread: Thread) => (cause: {message?: string}) => void} */
const failureOf = (thread) => (cause) => thread.hear({ failure: { message: `the worker failed: ${cause.message ?? "it could not start"}` } });

/** @param {Failure} failure */
function errorOf({ name, message, kind }) {
  const Type = [TypeError, RangeError].find((known) => known.name === name) ?? Error;
  return Object.assign(new Type(message), kind && { kind });
}

/**
 * @param {any} node The module `node:worker_threads`.
 * @returns {Thread}
 */
function nodeThread(node) {
  const worker = new node.Worker(source, { eval: true, execArgv: [] });
  /** @type {Thread} */
  const thread = {
    send: (job) => worker.postMessage(job),
    hear() {},
    // An idle worker must not keep Node running.
    hold: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
    interrupt() {
      thread.hear = () => {};
      worker.terminate().then(() => release());
    },
    end: () => worker.terminate(),
  };
  worker.on("message", (/** @type {Reply} */ reply) => thread.hear(reply)).on("error", failureOf(thread));
  return thread;
}

/** @returns {Thread} */
function browserThread() {
  const worker = new Worker((address ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }))));
  let ticket = "";
  /** @type {Thread} */
  const thread = {
    send(job) {
      URL.revokeObjectURL(ticket);
      worker.postMessage({ ...job, ticket: (ticket = URL.createObjectURL(new Blob(["."], { type: "text/plain" }))) });
    },
    hear() {},
    hold() {},
    interrupt() {
      URL.revokeObjectURL(ticket);
      const timer = setTimeout(() => {
        thread.hear = () => {};
        thread.end();
        setTimeout(() => release(), LINGERING);
      }, GRACE);
      thread.hear = (reply) => {
        if (!isLast(reply)) return;
        clearTimeout(timer);
        release(thread, isSound(reply));
      };
    },
    end() {
      URL.revokeObjectURL(ticket);
      worker.terminate();
    },
  };
  worker.onmessage = ({ data }) => thread.hear(data);
  worker.onerror = failureOf(thread);
  return thread;
}

/** @type {(reply: Reply) => boolean} */
const isLast = (reply) => "value" in reply || "failure" in reply;
/** @type {(reply: Reply) => boolean} Whether the worker can be used again. After an error of the library's it can. */
const isSound = (reply) => !reply.failure || reply.failure.kind !== undefined;

/**
 * Frees a place in the pool.
 * @param {Thread} [thread]
 * @param {boolean} [isUsable]
 */
function release(thread, isUsable) {
  if (thread) thread.hear = () => {};
  if (isUsable && !idle) (idle = thread)?.hold(false);
  else thread?.end();
  running--;
  startWaiting();
}

function startWaiting() {
  for (const call of waiting) {
    if (running >= most) return;
    waiting.delete(call);
    begin(call);
  }
}

/** @param {Call} call */
function begin(call) {
  /** @type {Estimate | null} */
  let latest = null;
  /** @param {Reply} reply */
  function hear(reply) {
    const { done, estimate, value, failure } = reply;
    if (isLast(reply)) {
      forget(call);
      if (failure) call.reject(errorOf(failure));
      else call.resolve(value);
      return release(call.thread, isSound(reply));
    }
    try {
      if (estimate) call.soFar?.((latest = estimate));
      if (done !== undefined && call.progress?.(done) === true) throw Object.assign(new Error("the progress callback cancelled the search"), { kind: "Cancelled" });
    } catch (thrown) {
      if (call.soFar && thrown instanceof Error) Reflect.set(thrown, "estimate", latest);
      if (!call.signal?.aborted) drop(call, thrown);
    }
  }
  running++;
  try {
    const node = Reflect.get(globalThis, "process")?.getBuiltinModule?.("node:worker_threads");
    if (!node && !globalThis.Worker) throw new Error("libnqueens/worker needs a browser, Node 20.16, or Node 22.3 or later");
    [call.thread, idle] = [idle ?? (node ? nodeThread(node) : browserThread()), undefined];
    call.thread.hear = hear;
    call.thread.hold(true);
    call.thread.send({ ...call.job, module: compiled() });
  } catch (error) {
    hear({ failure: /** @type {Error} */ (error) });
  }
}

/**
 * Ends a call that has no answer yet.
 * @param {Call} call
 * @param {unknown} reason
 */
function drop(call, reason) {
  forget(call);
  call.reject(reason);
  waiting.delete(call);
  call.thread?.interrupt();
}

/** @param {Event} event */
function onAbort({ target }) {
  const signal = /** @type {AbortSignal} */ (target);
  for (const call of watched.get(signal) ?? []) drop(call, signal.reason);
}

/** @param {Call} call */
function forget(call) {
  const calls = call.signal && watched.get(call.signal);
  if (calls?.delete(call) && calls.size === 0) call.signal?.removeEventListener("abort", onAbort);
}

/**
 * @param {object} job
 * @param {Listeners} listeners
 * @returns {Promise<any>}
 */
export function onAThread(job, listeners) {
  return new Promise((resolve, reject) => {
    const { signal } = listeners;
    const call = { ...listeners, job, resolve, reject };
    if (signal) {
      signal.throwIfAborted();
      watched.set(signal, (watched.get(signal) ?? new Set()).add(call));
      // Adding the same listener again does nothing.
      signal.addEventListener("abort", onAbort);
    }
    waiting.add(call);
    startWaiting();
  });
}
