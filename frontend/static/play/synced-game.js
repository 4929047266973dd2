/** Keeps a game in step with the server: its latest screen, and the requests that wait to be sent. */

import { RequestFailed, request } from "../site/http.js";
import { catchUpLater, isStale, subscribe } from "../site/live.js";
import { Outbox } from "../site/outbox.js";
import { Store } from "../site/storage.js";
import { forecast } from "./forecast.js";

/** @import {GameReference, Screen} from "./types.js" */

/**
 * @typedef {object} Write
 * @property {string} label What the page calls it while it waits.
 * @property {Record<string, any>} entry See replays/services/play_requests.py.
 */

/** It draws nothing. A page overrides `shown`, `render` and `refused`, and then calls `start`. */
export class SyncedGame {
  /** The step of the proposal that the recorder has reopened. @type {number?} */
  stop = null;
  /** The same, once its question has arrived. @type {number?} */
  shownStop = null;
  /** @type {string[]} */
  picked = [];
  #asked = 0;
  #shown = 0;
  #missedNews = false;

  /**
   * @param {GameReference} reference
   * @param {Screen} screen
   */
  constructor(reference, screen) {
    this.reference = reference;
    this.screen = screen;
    this.memory = reference.mending
      ? new Store(`mend ${reference.mending} `, "sessionStorage")
      : new Store(`play ${reference.game} ${reference.seat} `);
    /** @type {Outbox<Write>} */
    this.outbox = new Outbox(this.memory, {
      deliver: (item) => this.#deliver(item),
      refused: (failure, { key }) => {
        if (this.outbox.items.some(({ entry }) => entry.sent_with === key)) return true;
        // This request has certainly not arrived, so the next screen is one to build on.
        this.memory.set("known", null);
        this.#missedNews = true;
        if (this.outbox.behind) return false;
        this.refused(failure);
        return true;
      },
      changed: () => {
        if (!this.outbox.items.length) this.memory.set("known", null);
        this.render();
        if (this.#missedNews && !this.busy) this.#refreshOrCatchUp();
      },
    });
  }

  start() {
    const { reference } = this;
    this.#show(this.screen);
    this.render();
    this.outbox.flush();
    // The news may be that this very amendment was saved. If it no longer fits, saving says so.
    subscribe(reference.channel, () =>
      reference.mending ? this.refresh().catch(() => {}) : this.refresh(),
    );
    // What waits is safe on this device, but only this page sends it, and it needs the server to load.
    addEventListener("beforeunload", (event) => {
      const cutOff = isStale() && !this.screen.result;
      if (this.outbox.behind || (cutOff && reference.seat !== null)) event.preventDefault();
    });
    // A delayed spectator's news falls due with no message.
    if (reference.delay) setInterval(() => this.refresh().catch(() => {}), 4000);
  }

  get atTable() {
    return this.screen.mode === "table";
  }

  get recording() {
    return this.atTable && this.reference.seat !== null;
  }

  /** A new screen has arrived. @param {Screen} _before */
  shown(_before) {}

  /** The screen, or what waits to be sent, has changed. */
  render() {}

  /** The server has refused a request. @param {{message: string, rule: string?}} _failure */
  refused(_failure) {}

  /** The game as the queued requests will leave it. */
  get ahead() {
    const foreseen = this.recording && !this.reference.mending;
    const waiting = foreseen ? this.outbox.items.filter((item) => !item.refusal) : [];
    // A later screen may hold the first of them already, if only its answer was lost.
    const known = waiting.length ? this.memory.get("known") : null;
    return forecast({ ...this.screen, ...known }, waiting);
  }

  /** @param {Screen} screen Holds none of the requests that wait, or are about to. */
  #remember({ scene, action, log, proposal, ...known }) {
    if (this.recording) this.memory.set("known", known);
  }

  /** A request is on its way, and the next question depends on it. */
  get busy() {
    const goesOnAlone = this.recording && this.outbox.behind && !this.reference.mending;
    return this.outbox.items.length > 0 && !goesOnAlone;
  }

  get #since() {
    return this.screen.sequence + this.screen.proposal.commands.length;
  }

  #refreshOrCatchUp() {
    return this.refresh().catch(() => catchUpLater(this.reference.channel));
  }

  async refresh() {
    this.#missedNews = this.busy;
    if (this.#missedNews) return;
    const [number, stop] = [++this.#asked, this.stop];
    const screen = await request(
      `${this.reference.urls.screen}?since=${this.#since}&stop=${this.stop ?? ""}`,
    );
    if (stop !== this.stop || number < this.#shown || screen.sequence < this.screen.sequence)
      return;
    this.#shown = number;
    this.shownStop = stop;
    if (this.stop !== null && screen.sequence !== this.screen.sequence) return this.reopen(null);
    this.#show(screen);
    this.render();
  }

  /**
   * Ask one step of the proposal in full; null returns to the whole proposal.
   * @param {number?} step
   * @param {string[]} [picked] Options that the recorder has already tapped.
   * @returns {Promise<void>}
   */
  async reopen(step, picked = []) {
    this.stop = step;
    this.picked = picked;
    await this.#refreshOrCatchUp();
  }

  /** @param {Write & import("../site/outbox.js").Progress} item */
  async #deliver({ key, entry, delayed }) {
    // An order that has waited need not be refused just because another phone has moved on.
    const [{ command = "", unit = "", order = null } = {}] = entry.commands ?? [];
    const late = delayed && command === "reveal";
    const { seat = "", ...body } = late ? { entry: "reveal", unit, order, seat: "" } : entry;
    const url = `${this.reference.urls.entries}?since=${this.#since}&seat=${seat}`;
    const screen = await request(url, { body, key });
    // A request that changed nothing leaves nothing to take back.
    const changed = screen.sequence > (this.memory.get("known") ?? this.screen).sequence;
    this.#remember({ ...screen, arrived: changed ? key : "" });
    this.#shown = ++this.#asked;
    this.stop = this.shownStop = null;
    if (screen.sequence >= this.screen.sequence || screen.mending) this.#show(screen);
  }

  /** @param {Screen} screen */
  #show(screen) {
    const before = this.screen;
    this.screen = screen;
    this.shown(before);
  }

  /** @param {Write} write */
  queue(write) {
    if (!this.outbox.items.length) this.#remember(this.screen);
    this.outbox.add(write);
  }

  /**
   * @param {Record<string, any>} question See engine/tabletop/previews.py.
   * @returns {Promise<any>} null without a connection: a preview is never needed to go on.
   */
  async preview(question) {
    try {
      return await request(this.reference.urls.preview, { body: question });
    } catch (failure) {
      if (failure instanceof RequestFailed) return null;
      throw failure;
    }
  }
}
