/** What this browser keeps, so that a reload loses nothing. */

/** With storage off or full, values last as long as the page. @type {Map<string, string>} */
const unsaved = new Map();

export class Store {
  /**
   * @param {string} prefix Of every name in it.
   * @param {"localStorage" | "sessionStorage"} [area] The second is one tab's own.
   */
  constructor(prefix, area = "localStorage") {
    this.prefix = prefix;
    this.area = area;
  }

  /**
   * @param {string} name
   * @returns {any} null if there is none.
   */
  get(name) {
    const key = this.prefix + name;
    try {
      return JSON.parse(unsaved.get(key) ?? window[this.area].getItem(key) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {string} name
   * @param {unknown} value null forgets it.
   */
  set(name, value) {
    const key = this.prefix + name;
    try {
      if (value === null) window[this.area].removeItem(key);
      else window[this.area].setItem(key, JSON.stringify(value));
      unsaved.delete(key);
    } catch {
      unsaved.set(key, JSON.stringify(value));
    }
  }
}
