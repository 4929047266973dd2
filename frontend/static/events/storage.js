/** Values kept on this device. With storage turned off, they last as long as the page. */

/** @type {Map<string, string>} */
const fallback = new Map();

/**
 * @param {string} name
 * @returns {any}
 */
export function recall(name) {
  try {
    return JSON.parse(fallback.get(name) ?? localStorage.getItem(`events:${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value Null forgets it.
 */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(`events:${name}`);
    else localStorage.setItem(`events:${name}`, JSON.stringify(value));
    fallback.delete(name);
  } catch {
    fallback.set(name, JSON.stringify(value));
  }
}
