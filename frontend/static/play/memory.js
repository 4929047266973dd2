/** What this browser keeps for one seat of one game, so that a reload loses nothing. */

export class Memory {
  /** @param {string} prefix */
  constructor(prefix) {
    this.prefix = prefix;
    /** With storage off or full, things last as long as the page. @type {Map<string, any>} */
    this.unsaved = new Map();
  }

  /** @param {string} name */
  get(name) {
    if (this.unsaved.has(name)) return this.unsaved.get(name);
    try {
      return JSON.parse(localStorage.getItem(`${this.prefix} ${name}`) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {string} name
   * @param {unknown} value null forgets it.
   */
  set(name, value) {
    try {
      if (value === null) localStorage.removeItem(`${this.prefix} ${name}`);
      else localStorage.setItem(`${this.prefix} ${name}`, JSON.stringify(value));
      this.unsaved.delete(name);
    } catch {
      this.unsaved.set(name, value);
    }
  }
}
