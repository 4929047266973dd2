/**
 * A round's checkpoint while it is being made. The browser keeps it until it is saved, and the
 * server says how the board looks with it. Its keys are those of the play page's editor.
 */

import { newKey, RequestFailed, request } from "../site/http.js";
import { Store } from "../site/storage.js";
import { toast } from "../site/toast.js";

/** @import {Command} from "../play/types.js" */
/** @import {Shown, Stroke, Tracing} from "./types.js" */
/** @typedef {Record<string, Command>} Changes */

/** @param {Command[]} saved @param {number} pieces How many were on the table before. */
function keyed(saved, pieces) {
  let added = pieces;
  /** @type {Record<string, (change: Command) => string>} */
  const keys = {
    "move-unit": ({ unit }) => `move ${unit}`,
    "move-terrain": ({ piece, card }) => `move ${card ? `t${++added}` : piece}`,
    "move-marker": ({ marker }) => `move ${marker}`,
    occupy: ({ unit }) => `meet ${unit}`,
    collide: ({ unit }) => `meet ${unit}`,
    "set-figures": ({ unit }) => `figures ${unit}`,
    "set-tokens": ({ token, unit }) => `${token} ${unit}`,
    "set-upgrade": ({ upgrade, unit }) => `${upgrade} ${unit}`,
    "set-objective-tokens": ({ seat }) => `objective ${seat}`,
    "set-energy": () => "energy",
    "set-first-player": () => "first",
    "set-scenario": () => "scenario",
  };
  return Object.fromEntries(saved.map((c, index) => [keys[c.change]?.(c) ?? `${index}`, c]));
}

export class Draft {
  onChange = () => {};
  /** @type {Changes} */ changes;
  /** The board with the changes. @type {Shown} */ table;
  /** What each Undo goes back to. @type {{changes: Changes, about: string}[]} */ #earlier = [];
  /** @type {Promise<any>} */ #asking = Promise.resolve();
  #key = newKey();
  #data;
  #store;

  /** @param {Tracing} data */
  constructor(data) {
    this.#data = data;
    this.#store = new Store(`tracing:${data.game}:`);
    const kept = this.#store.get(`${data.round}`);
    // Work that was left is dropped only if the round has been saved elsewhere since.
    this.changes =
      kept?.from === JSON.stringify(data.saved)
        ? kept.changes
        : keyed(data.saved, Object.keys(data.before.terrain).length);
    this.table = data.before;
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  /** Requests take turns, so each starts from what the one before left. @param {() => Promise<any>} work */
  #inTurn(work) {
    const done = this.#asking.then(work).catch((failure) => {
      if (!(failure instanceof RequestFailed)) throw failure;
      toast(failure.message, "error");
      return null;
    });
    this.#asking = done.finally(() => this.onChange());
    return this.#asking;
  }

  /** @param {Changes} changes @param {object} [more] @returns {Promise<Shown>} */
  #shown(changes, more = {}) {
    return request(this.#data.preview_url, { body: { changes: Object.values(changes), ...more } });
  }

  /** @param {Record<string, Command?>} edits Null takes a change away. @returns {Changes} */
  #with(edits) {
    const all = Object.entries({ ...this.changes, ...edits }).map(([key, change]) => {
      // A token that this round added must go on saying whose it is.
      const seat = change?.marker && this.changes[key]?.seat;
      return /** @type {const} */ ([key, change?.marker ? { seat, ...change } : change]);
    });
    return Object.fromEntries(all.flatMap(([key, change]) => (change ? [[key, change]] : [])));
  }

  /** @param {Changes} changes @param {Shown} table @param {string} [about] For Undo to return to. */
  #take(changes, table, about) {
    if (about !== undefined) this.#earlier.push({ changes: this.changes, about });
    [this.changes, this.table, this.#key] = [changes, table, newKey()];
    this.#store.set(`${this.#data.round}`, { from: JSON.stringify(this.#data.saved), changes });
    return table;
  }

  /** Draws work that was left, or a checkpoint that is being done again. */
  async load() {
    if (!Object.keys(this.changes).length) return;
    await this.#inTurn(async () => {
      this.table = await this.#shown(this.changes);
    });
  }

  /** Resolves to null if it was refused. @param {Record<string, Command?>} edits */
  edit(edits, about = "") {
    return this.#inTurn(async () => {
      const changes = this.#with(edits);
      return this.#take(changes, await this.#shown(changes), about);
    });
  }

  /** @param {string} unit @param {Stroke} stroke @returns {Promise<Shown?>} */
  placeUnit(unit, stroke) {
    return this.#inTurn(async () => {
      const others = this.#with({ [`move ${unit}`]: null, [`meet ${unit}`]: null });
      const shown = await this.#shown(others, { unit, stroke });
      const { pose, inside: terrain } = shown;
      if (shown.snap !== "unmoved") others[`move ${unit}`] = { change: "move-unit", unit, pose };
      if (terrain) others[`meet ${unit}`] = { change: "occupy", unit, terrain };
      return this.#take(others, shown, unit);
    });
  }

  /** @param {string} piece @param {string} card If it is new. @param {Stroke} stroke */
  placeTerrain(piece, card, stroke) {
    return this.#inTurn(async () => {
      const { pose } = await this.#shown(this.changes, { stroke });
      const change = { change: "move-terrain", ...(card ? { card } : { piece }), pose };
      const changes = this.#with({ [`move ${piece}`]: change });
      return this.#take(changes, await this.#shown(changes), "");
    });
  }

  /** @param {number} seat @param {{point: number[]} | {unit: string}} where */
  addToken(seat, where) {
    return this.#inTurn(async () => {
      if (!this.table.missing_tokens[seat]) return null;
      const taken = { ...this.#data.before.markers, ...this.table.markers };
      let number = 1;
      while (`m${number}` in taken) number += 1;
      const change = { change: "move-marker", marker: `m${number}`, seat, ...where };
      const changes = this.#with({ [`move m${number}`]: change });
      return this.#take(changes, await this.#shown(changes), "");
    });
  }

  /** Resolves to the unit that the undone step was about. */
  undo() {
    return this.#inTurn(async () => {
      const last = this.#earlier.at(-1);
      if (!last) return null;
      this.#take(last.changes, await this.#shown(last.changes));
      return this.#earlier.pop()?.about;
    });
  }

  /** Resolves to the address to go on to, or to null. */
  save() {
    return this.#inTurn(async () => {
      const body = { changes: Object.values(this.changes) };
      const { next } = await request(this.#data.save_url, { body, key: this.#key });
      this.#store.set(`${this.#data.round}`, null);
      return next;
    });
  }
}
