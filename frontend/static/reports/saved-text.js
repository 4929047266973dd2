/**
 * A field whose words are never lost. They stay in this browser until the server has them, and
 * each save names the text that it replaces, so that another device's words are not overwritten.
 *
 * @import { Store } from "../site/storage.js"
 * @typedef {{ text: string, base: string, sent: string[] }} Unsaved
 */

import { button, h } from "../site/dom.js";
import { RequestFailed, request } from "../site/http.js";
import { gettext } from "../site/i18n.js";

const REMEMBERED_SENDS = 5;
const ALERT = { role: "alert" };

export class SavedText {
  /** Texts sent with no answer: the server may hold any of them. @type {string[]} */
  #sent = [];
  /** Why it cannot be saved until its writer acts. @type {HTMLElement | null} */
  #notice = null;
  #conflicted = false;

  /**
   * @param {HTMLInputElement | HTMLTextAreaElement} field
   * @param {string} url
   * @param {"text" | "title"} name
   * @param {Store} store
   */
  constructor(field, url, name, store) {
    this.field = field;
    this.url = url;
    this.name = name;
    this.store = store;
    this.key = `${url}${name}`;
    /** What the server held when this text was begun. */
    this.base = field.defaultValue;
    this.restore();
    field.addEventListener("input", () => {
      if (!this.#conflicted) this.#say(null);
      this.#keep();
    });
  }

  get unsaved() {
    return this.field.value !== this.base || this.#sent.length > 0;
  }

  get stuck() {
    return this.#notice !== null;
  }

  /** Take up what an earlier page, or another tab, has not saved. */
  restore() {
    /** @type {Unsaved | null} */
    const kept = this.store.get(this.key);
    if (kept) [this.field.value, this.base, this.#sent] = [kept.text, kept.base, kept.sent];
  }

  /** @param {string} text The server's, which is shown unless there are newer words here. */
  follow(text) {
    if (!this.unsaved && text !== this.base) this.field.value = this.base = text;
  }

  /** @param {string} text */
  type(text) {
    this.field.value = text;
    this.field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** Throws if it may be tried again as it is. */
  async save() {
    const text = this.field.value;
    this.#sent = [...this.#sent.filter((one) => one !== text), text];
    // The first may have arrived before the connection dropped, and the last few as it came back.
    this.#sent.splice(1, Math.max(0, this.#sent.length - REMEMBERED_SENDS));
    this.#keep();
    try {
      const body = { [this.name]: text, replaces: this.base };
      await request(this.url, { method: "PATCH", body });
      this.#rebase(text);
    } catch (error) {
      if (!(error instanceof RequestFailed) || error.retriable || error.status === 500) throw error;
      const current = error.details.current;
      if (error.code !== "text_changed") this.#say(h("p.notice.error", ALERT, error.message));
      else if (this.#sent.includes(current)) this.#rebase(current);
      else this.#offerBoth(current);
    }
  }

  forget() {
    this.#rebase(this.field.value);
  }

  /** @param {string} text */
  #rebase(text) {
    [this.base, this.#sent] = [text, []];
    this.#keep();
  }

  #keep() {
    const kept = { text: this.field.value, base: this.base, sent: this.#sent };
    this.store.set(this.key, this.unsaved ? kept : null);
  }

  /** @param {string} theirs */
  #offerBoth(theirs) {
    /** @param {string} text */
    const settle = (text) => {
      this.#conflicted = false;
      this.#rebase(theirs);
      this.type(text);
    };
    const gap = this.name === "title" ? " " : "\n\n";
    const both = () => settle(`${theirs}${gap}${this.field.value}`.trim());
    this.#conflicted = true;
    this.#say(
      h(
        ".notice.warning.stack.tight",
        ALERT,
        h("strong", gettext("On another device, this was changed to:")),
        h("p.other-version", { dir: "auto" }, theirs || "—"),
        h(
          ".cluster",
          button(".small", gettext("Keep both"), both),
          button(".small", gettext("Keep mine"), () => settle(this.field.value)),
          button(".small", gettext("Use that one"), () => settle(theirs)),
        ),
      ),
    );
  }

  /** @param {HTMLElement | null} notice */
  #say(notice) {
    this.#notice?.remove();
    this.#notice = notice;
    if (notice) this.field.parentElement?.after(notice);
  }
}
