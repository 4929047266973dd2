/**
 * One kind of a section's ticks: its photos, its notes or its diagram. They wait in this browser
 * until the server has them.
 *
 * @import { Store } from "../site/storage.js"
 * @typedef {number[] | boolean} Picks
 */

import { RequestFailed, request } from "../site/http.js";
import { toast } from "../site/toast.js";

export class SavedPicks {
  stuck = false;

  /**
   * @param {HTMLInputElement[]} boxes
   * @param {string} url
   * @param {string} name
   * @param {Store} store
   */
  constructor(boxes, url, name, store) {
    this.boxes = boxes;
    this.url = url;
    this.name = name;
    this.store = store;
    this.key = `${url}${name}`;
    this.saved = this.#ticked();
    this.restore();
    for (const box of boxes) {
      box.addEventListener("input", () => store.set(this.key, this.#ticked()));
    }
  }

  get unsaved() {
    return this.store.get(this.key) !== null;
  }

  restore() {
    if (this.unsaved) this.#tick(this.store.get(this.key));
  }

  /** @param {Picks} picks The server's. */
  follow(picks) {
    this.saved = picks;
    if (!this.unsaved) this.#tick(picks);
  }

  /** Throws if it may be tried again as it is. */
  async save() {
    const picks = this.#ticked();
    try {
      await request(this.url, { method: "PATCH", body: { [this.name]: picks } });
      this.saved = picks;
      if (String(picks) === String(this.#ticked())) this.forget();
    } catch (error) {
      if (!(error instanceof RequestFailed) || error.retriable || error.status === 500) throw error;
      toast(error.message, "error");
      this.forget();
      this.#tick(this.saved);
    }
  }

  forget() {
    this.store.set(this.key, null);
  }

  /** @returns {Picks} */
  #ticked() {
    const ticked = this.boxes.filter((box) => box.checked);
    return this.name === "diagram" ? ticked.length > 0 : ticked.map((box) => Number(box.value));
  }

  /** @param {Picks} picks */
  #tick(picks) {
    for (const box of this.boxes) {
      box.checked = Array.isArray(picks) ? picks.includes(Number(box.value)) : picks;
    }
  }
}
