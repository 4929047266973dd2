/** At a checkpoint: the round's likely moves, played on the table, to accept or to change. */

import { chipElement } from "../board/narration.js";
import { button, fill, h } from "../site/dom.js";
import { newKey, request } from "../site/http.js";
import { gettext } from "../site/i18n.js";
import { toast } from "../site/toast.js";
import { part, seatMark } from "./panels.js";

/**
 * @import { Chip } from "../board/narration.js"
 * @import { Action } from "../board/scene.js"
 * @import { Moment, Reel } from "./film.js"
 * @import { Player } from "./player.js"
 * @typedef {{ id: string, words: string, chips: Chip[], action: Action }} Offer
 * @typedef {{ unit: string, accepted: boolean, sure: boolean, offers: Offer[] }} UnitOffers
 * @typedef {{ action: number, modifier: number | null }} Dials
 * @typedef {{ unit: string, offer: string, dials?: Dials }} Choice No `offer` takes one back.
 */

/** What was recorded, with these units going their likely ways. @param {Moment} moment @param {[string, Offer][]} offers */
function withOffers(moment, offers) {
  const moving = offers.filter(([, { action }]) => action.motions.length);
  const units = new Set(offers.map(([unit]) => unit));
  const others = Object.entries(moment.marks).filter(
    ([id]) => !(id.startsWith("path:") && units.has(id.split(":")[1])),
  );
  return {
    marks: Object.assign(Object.fromEntries(others), ...moving.map(([, o]) => o.action.marks)),
    motions: [
      ...moving.flatMap(([, { action }]) => action.motions),
      ...moment.motions.filter(({ unit }) => !moving.some(([id]) => id === unit)),
    ],
  };
}

export class Likely {
  /** By round. @type {Map<number, UnitOffers[] | Error | null>} null while it is on its way */
  #rounds = new Map();
  /** The unit whose other ways are listed. */
  #changing = "";
  /** @type {Dials | undefined} */ #dials;
  #saving = false;
  #last = { sent: "", key: "" };
  #place = part("likely");

  /**
   * @param {Player} player
   * @param {{ url: string, accepts: boolean, fetchFilm: () => Promise<Reel> }} page
   */
  constructor(player, page) {
    this.player = player;
    this.page = page;
    player.on("film", () => {
      this.#rounds = new Map();
      queueMicrotask(() => this.#saving || this.#follow());
    });
    player.on("seek", () => this.#saving || this.#follow());
    this.#follow();
  }

  /** The round that ends at the moment on screen, or 0. */
  get #round() {
    const { film, at, moment } = this.player;
    return film.undone.has(at) ? 0 : (moment.checkpoint ?? 0);
  }

  /** The next round is fetched ahead, so that stepping on to it plays its moves. */
  #follow() {
    const { film, at } = this.player;
    const next = film.checkpoints.find((moment) => moment.at > at && moment.checkpoint);
    this.#changing = "";
    for (const round of [this.#round, next?.checkpoint]) {
      if (round && !this.#rounds.has(round)) this.#load(round);
    }
    this.#show();
  }

  /** @param {number} round @param {boolean} [play] */
  async #load(round, play = true) {
    const { player } = this;
    const rounds = this.#rounds.set(round, null);
    /** @type {UnitOffers[] | Error} */
    const units = await request(`${this.page.url}?round=${round}`).catch((error) => error);
    if (rounds !== this.#rounds) return;
    rounds.set(round, units);
    const moment = player.film.checkpoint(round);
    if (moment && Array.isArray(units)) {
      moment.likely = withOffers(
        moment,
        units.map(({ unit, offers }) => [unit, offers[0]]),
      );
    }
    if (round !== this.#round) return;
    this.#show();
    if (moment?.likely && !player.playing) player.showAgain(play);
  }

  #show() {
    const round = this.#round;
    const units = this.#rounds.get(round);
    this.#place.hidden = !round || (Array.isArray(units) && !units.length);
    if (this.#place.hidden) return this.#place.replaceChildren();
    const heading = h("h2", gettext("Likely moves in round %(round)d", { round }));
    if (!Array.isArray(units)) return fill(this.#place, heading, this.#waiting(round, units));
    const open = units.filter((one) => !one.accepted && one.offers[0].action.motions.length);
    const all = open.map(({ unit, offers }) => ({ unit, offer: offers[0].id }));
    const caveat = gettext("Worked out from the checkpoints, not recorded. Tap one to watch it.");
    fill(
      this.#place,
      h(
        ".likely-head",
        heading,
        button(".small", gettext("Watch"), () => this.player.showAgain(true)),
        this.page.accepts &&
          all.length > 1 &&
          button(".small.primary", gettext("Accept all"), () => this.#save(all)),
      ),
      units.map((one) => this.#row(one)),
      h("p.small.muted", caveat),
    );
  }

  /** @param {number} round @param {Error | null} [error] */
  #waiting(round, error) {
    if (!error) return h("p.muted", { role: "status" }, gettext("Working them out…"));
    const retry = () => {
      this.#load(round);
      this.#show();
    };
    return h("p.notice.warning", error.message, " ", button(".small", gettext("Try again"), retry));
  }

  /** @param {UnitOffers} one */
  #row(one) {
    const { unit, accepted, sure, offers } = one;
    const { name, seat } = this.player.film.about.units[unit];
    const changing = this.#changing === unit;
    const known = offers[0].action.motions.length > 0;
    const chance = sure ? gettext("Very likely") : gettext("Likely");
    const mark = accepted ? h("span.badge.success", gettext("Accepted")) : h("span.badge", chance);
    const toggle = () => {
      this.#changing = changing ? "" : unit;
      this.#dials = undefined;
      this.#show();
      if (changing) return this.player.showAgain(false);
      const opened = this.#place.querySelector("[aria-expanded=true]")?.closest(".likely-unit");
      if (opened instanceof HTMLElement) part("now").scrollTop = opened.offsetTop;
    };
    const change = button(
      ".small.quiet",
      changing ? gettext("Cancel") : gettext("Change"),
      toggle,
      {
        "data-key": `change ${unit}`,
        "aria-expanded": changing,
      },
    );
    const title = h("span", seatMark(seat), " ", h("b", name), " ", (known || accepted) && mark);
    const first = changing ? h(".jump", title) : this.#offer(unit, offers[0], title);
    const accept = known && !accepted && !changing && this.#accept(unit, offers[0]);
    const controls = this.page.accepts && offers.length > 1 && h(".likely-buttons", accept, change);
    return h(
      ".likely-unit",
      { role: "group", "aria-label": name },
      h(".likely-row", first, controls),
      changing && this.#alternatives(one),
    );
  }

  /** @param {UnitOffers} one */
  #alternatives({ unit, accepted, offers }) {
    const takeBack = () => this.#save([{ unit, offer: "" }]);
    return [
      offers.map((offer) => h(".likely-row", this.#offer(unit, offer), this.#accept(unit, offer))),
      this.#dialFields(unit),
      accepted && button(".small", gettext("Take it back"), takeBack),
    ];
  }

  /** A player may remember an order that the moves do not give away. @param {string} unit */
  #dialFields(unit) {
    const { actions, modifiers } = this.player.film.about.units[unit];
    /** @param {string} label @param {string} none @param {Chip[]} faces */
    const field = (label, none, faces) =>
      h(
        "select",
        { "aria-label": label, change: () => read() },
        h("option", { value: "" }, none),
        faces.map(({ text }, value) => h("option", { value }, text)),
      );
    const action = field(gettext("Action"), gettext("The likely order"), actions);
    const modifier = field(gettext("Modifier"), gettext("Modifier not known"), modifiers);
    const read = () => {
      modifier.hidden = !action.value;
      const dials = {
        action: Number(action.value),
        modifier: modifier.value ? +modifier.value : null,
      };
      this.#dials = action.value ? dials : undefined;
    };
    read();
    return actions.length > 0 && h(".likely-dials", action, modifier);
  }

  /** @param {string} unit @param {Offer} offer @param {Node} [title] */
  #offer(unit, { words, chips, action }, title) {
    const watch = () => {
      const { board, moment, speed } = this.player;
      this.player.pause();
      const way = action.motions.flatMap(({ poses }) => poses.map(([x, y]) => [x, y]));
      board.focus([unit, .../** @type {[number, number][]} */ (way)], { onlyIfHidden: true });
      board.show(moment.scene, action, { speed: speed / 1.5 });
    };
    const text = words[0].toUpperCase() + words.slice(1);
    const order = h("span.chips", chips.map(chipElement));
    return h("button.jump", { type: "button", click: watch }, title, h("span", text, " ", order));
  }

  /** @param {string} unit @param {Offer} offer */
  #accept(unit, { id }) {
    const dials = () => (this.#changing === unit ? this.#dials : undefined);
    const save = () => this.#save([{ unit, offer: id, dials: dials() }]);
    return button(".small", gettext("Accept"), save, { "data-key": `change ${unit}` });
  }

  /** @param {Choice[]} choices */
  async #save(choices) {
    if (this.#saving) return;
    const { player, page } = this;
    const round = this.#round;
    const url = `${page.url}?round=${round}`;
    // The same choice, after an answer that was lost, is a retry.
    const sent = JSON.stringify([url, choices]);
    if (sent !== this.#last.sent) this.#last = { sent, key: newKey() };
    const scrolled = part("now").scrollTop;
    this.#saving = true;
    this.#place.ariaBusy = "true";
    try {
      await request(url, { body: { choices }, key: this.#last.key }).catch((error) => {
        if (error.retriable) throw error;
        toast(error.message, "error"); // the game has moved on: show it as it now is
      });
      player.load(await page.fetchFilm());
      this.#last.sent = "";
      this.#changing = "";
      player.seek(player.film.checkpoint(round)?.at ?? player.at);
      await this.#load(round, false);
    } catch (error) {
      toast(/** @type {Error} */ (error).message, "error");
    }
    this.#saving = false;
    this.#place.ariaBusy = null;
    if (this.#rounds.has(round)) part("now").scrollTop = scrolled;
    if (!this.#changing) this.#follow();
  }
}
