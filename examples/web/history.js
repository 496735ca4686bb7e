// Reads and writes the page's address. Safari throws if that is done over 100 times in 30 seconds, so fast changes wait.

import { recall, remember } from "./memory.js";

const [MOST_WRITES, PERIOD] = [6, 2000];
/** @type {number[]} The times of the latest writes. */
let writes = [];
let timer = 0;
/** Whether a change that is waiting needs an entry of its own. */
let owesAnEntry = false;
/** The address that the page last read or wrote. */
let known = location.hash;

/** Takes the address that the user has gone to. After a reload, that is the one that was still waiting. */
export function readAddress() {
  clearTimeout(timer);
  owesAnEntry = false;
  known = location.hash;
  const [stale, waiting] = (recall("waiting") ?? "").split(" ");
  return waiting && stale === known ? waiting : known;
}

/**
 * @param {string} address
 * @param {boolean} isNewEntry Whether Back should return to the present address.
 */
export function showAddress(address, isNewEntry) {
  clearTimeout(timer);
  remember("waiting", "");
  // The user has followed a link, and the page will hear of it soon.
  if (location.hash !== known) return;
  owesAnEntry = address !== location.hash && (owesAnEntry || isNewEntry);
  if (address === location.hash) return;
  const now = performance.now();
  writes = writes.filter((time) => now - time < PERIOD);
  if (writes.length >= MOST_WRITES) {
    remember("waiting", `${known} ${address}`);
    timer = setTimeout(showAddress, writes[0] + PERIOD - now, address, isNewEntry);
    return;
  }
  writes.push(now);
  history[owesAnEntry ? "pushState" : "replaceState"](null, "", address);
  known = location.hash;
  owesAnEntry = false;
}
