// Writes the page's address. Safari throws if that is done over 100 times in 30 seconds, so fast changes wait.

const [MOST_WRITES, PERIOD] = [6, 2000];
/** @type {number[]} The times of the latest writes. */
let writes = [];
let timer = 0;
/** Whether a change that is waiting needs an entry of its own. */
let owesAnEntry = false;

/**
 * @param {string} address
 * @param {boolean} isNewEntry Whether Back should return to the present address.
 */
export function showAddress(address, isNewEntry) {
  clearTimeout(timer);
  owesAnEntry = address !== location.hash && (owesAnEntry || isNewEntry);
  if (address === location.hash) return;
  const now = performance.now();
  writes = writes.filter((time) => now - time < PERIOD);
  if (writes.length >= MOST_WRITES) {
    timer = setTimeout(showAddress, writes[0] + PERIOD - now, address, isNewEntry);
    return;
  }
  writes.push(now);
  history[owesAnEntry ? "pushState" : "replaceState"](null, "", address);
  owesAnEntry = false;
}
