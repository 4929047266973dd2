/**
 * Entries on their way to the server. Each is stored before it is sent and keeps its retry key, so
 * it arrives once, and in order, whatever the connection does and even across a reload.
 */

import { newKey, RequestFailed } from "../site/http.js";

/**
 * @typedef {object} Item
 * @property {string} key
 * @property {string} label What the page calls it while it waits.
 * @property {Record<string, any>} entry See frontend/play/entries.py.
 * @property {boolean} [delayed] It has had to wait, so its maker has moved on.
 * @property {{message: string, rule: string?}} [refusal] It no longer fits, and holds up the rest.
 */

const RETRY_MS = 2500;

export class Outbox {
  #sending = false;
  #timer = 0;

  /**
   * @param {import("./memory.js").Memory} memory
   * @param {object} listeners
   * @param {(item: Item) => Promise<void>} listeners.deliver
   * @param {(failure: RequestFailed) => void} listeners.refused Of an entry made just now.
   * @param {() => void} listeners.changed
   */
  constructor(memory, listeners) {
    this.memory = memory;
    this.listeners = listeners;
    this.#delayAll();
    addEventListener("online", () => this.flush());
    document.addEventListener("live:fresh", () => this.flush());
  }

  /** Read afresh each time, as another tab may share it. @returns {Item[]} */
  get items() {
    return this.memory.get("outbox") ?? [];
  }

  set items(items) {
    this.memory.set("outbox", items.length ? items : null);
  }

  /** Whether entries are held up, so that the screen is behind what has been entered. */
  get behind() {
    return this.items.some((item) => item.delayed);
  }

  /**
   * @param {string} label
   * @param {Record<string, any>} entry
   */
  add(label, entry) {
    this.items = [...this.items, { key: newKey(), label, entry, delayed: this.behind }];
    this.listeners.changed();
    this.flush();
  }

  /** @param {Item[]} unwanted */
  discard(unwanted) {
    this.#remove(unwanted);
    this.listeners.changed();
    this.flush();
  }

  /** A request that hangs is a dropout too: let the recorder go on while it does. */
  #delayAll() {
    this.items = this.items.map((item) => ({ ...item, delayed: true }));
  }

  /** @param {Item[]} gone */
  #remove(gone) {
    this.items = this.items.filter(({ key }) => !gone.some((item) => item.key === key));
  }

  async flush() {
    if (this.#sending) return;
    clearTimeout(this.#timer);
    this.#sending = true;
    try {
      for (let item = this.items[0]; item && !item.refusal; item = this.items[0]) {
        if (!(await this.#send(item))) break;
      }
    } finally {
      this.#sending = false;
    }
  }

  /** @param {Item} item */
  async #send(item) {
    const slow = setTimeout(() => {
      this.#delayAll();
      this.listeners.changed();
    }, 3 * RETRY_MS);
    try {
      await this.listeners.deliver(item);
      this.#remove([item]);
      return true;
    } catch (failure) {
      if (!(failure instanceof RequestFailed)) throw failure;
      if (failure.retriable) {
        this.#delayAll();
        this.#timer = setTimeout(() => this.flush(), RETRY_MS);
      } else if (this.behind) {
        const refusal = { message: failure.message, rule: failure.rule };
        this.items = this.items.map((each) =>
          each.key === item.key ? { ...each, refusal } : each,
        );
      } else {
        this.#remove([item]);
        this.listeners.refused(failure);
      }
      return false;
    } finally {
      clearTimeout(slow);
      this.listeners.changed();
    }
  }
}
