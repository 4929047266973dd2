/**
 * Writes on their way to the server. Each is stored before it is sent and keeps its retry key, so
 * it arrives once, and in order, whatever the connection does, across reloads and from any tab.
 */

import { newKey, RequestFailed } from "./http.js";

/**
 * @typedef {object} Progress
 * @property {string} key
 * @property {boolean} [delayed] It has had to wait, so its maker has moved on.
 * @property {{message: string, rule: string?, code?: string}} [refusal] It stays, unsent, until it is discarded.
 */

/**
 * @template Write
 * @typedef {object} Handlers
 * @property {(item: Write & Progress) => Promise<void>} deliver
 * @property {(failure: RequestFailed, item: Write & Progress) => boolean} refused Says whether
 *   the user has been told. If not, the write is kept with its refusal.
 * @property {() => void} changed
 */

const RETRY_MS = 2500;

/** @template {object} Write */
export class Outbox {
  #sending = false;
  #timer = 0;

  /**
   * @param {import("./storage.js").Store} store
   * @param {Handlers<Write>} handlers
   * @param {{independent?: boolean}} [options] Unless writes are independent, one that is refused
   *   holds up the rest.
   */
  constructor(store, handlers, { independent = false } = {}) {
    this.store = store;
    this.handlers = handlers;
    this.independent = independent;
    this.#delayAll();
    addEventListener("online", () => this.flush());
    document.addEventListener("live:fresh", () => this.flush());
    addEventListener("storage", ({ key }) => {
      if (key !== `${store.prefix}outbox`) return;
      handlers.changed();
      // The other tab may be closed before it has sent what it added.
      this.#retryLater();
    });
  }

  /** Read afresh each time, as another tab may share it. @returns {(Write & Progress)[]} */
  get items() {
    return this.store.get("outbox") ?? [];
  }

  set items(items) {
    this.store.set("outbox", items.length ? items : null);
  }

  /** The writes that are still to take effect, in order. */
  get pending() {
    return this.items.filter((item) => !(this.independent && item.refusal));
  }

  /** Whether writes are held up, so that the screen is behind what has been entered. */
  get behind() {
    return this.pending.some((item) => item.delayed);
  }

  /**
   * @param {Write} write
   * @param {{delayed?: boolean}} [options] Whether it is already known that it will have to wait.
   * @returns {string} Its key.
   */
  add(write, { delayed = false } = {}) {
    const key = newKey();
    this.items = [...this.items, { ...write, key, delayed: delayed || this.behind }];
    this.handlers.changed();
    this.flush();
    return key;
  }

  /** @param {Progress[]} unwanted */
  discard(unwanted) {
    this.#remove(unwanted);
    this.handlers.changed();
    this.flush();
  }

  async flush() {
    if (this.#sending) return;
    clearTimeout(this.#timer);
    this.#sending = true;
    try {
      for (let item = this.pending[0]; item && !item.refusal; item = this.pending[0]) {
        if (!(await this.#send(item))) break;
      }
    } finally {
      this.#sending = false;
    }
  }

  #retryLater() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), RETRY_MS);
  }

  #delayAll() {
    this.items = this.items.map((item) => ({ ...item, delayed: true }));
  }

  /** @param {Progress[]} gone */
  #remove(gone) {
    this.items = this.items.filter(({ key }) => !gone.some((item) => item.key === key));
  }

  /**
   * @param {Write & Progress} item
   * @returns {Promise<boolean>} Whether the server answered.
   */
  async #send(item) {
    // A request that hangs is a dropout too: let its maker go on while it does.
    const slow = setTimeout(() => {
      this.#delayAll();
      this.handlers.changed();
    }, 3 * RETRY_MS);
    try {
      await this.handlers.deliver(item);
      this.#remove([item]);
    } catch (failure) {
      if (!(failure instanceof RequestFailed)) throw failure;
      if (failure.retriable) {
        this.#delayAll();
        this.#retryLater();
        return false;
      }
      this.#refuse(item, failure);
    } finally {
      clearTimeout(slow);
      this.handlers.changed();
    }
    return true;
  }

  /**
   * @param {Write & Progress} item
   * @param {RequestFailed} failure
   */
  #refuse(item, failure) {
    if (this.handlers.refused(failure, item)) return this.#remove([item]);
    const refusal = { message: failure.message, rule: failure.rule, code: failure.code };
    this.items = this.items.map((each) => (each.key === item.key ? { ...each, refusal } : each));
  }
}
