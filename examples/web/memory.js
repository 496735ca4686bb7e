// What a reload keeps. It lasts as long as the tab, so the next pupil at this computer finds no answers.

/** @type {Map<string, string>} The page goes on with this alone where a browser refuses storage. */
const known = new Map();

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  if (known.get(key) === value) return;
  known.set(key, value);
  try {
    sessionStorage.setItem(`nqueens ${key}`, value);
  } catch {
    // It is in `known`.
  }
}

/** @param {string} key */
export function recall(key) {
  try {
    return known.get(key) ?? sessionStorage.getItem(`nqueens ${key}`);
  } catch {
    return null;
  }
}
