/** Where in the game the viewer is, and playing on from there. */

import { Film } from "./film.js";

/**
 * @import { Board } from "../board/board.js"
 * @import { Action } from "../board/scene.js"
 * @import { Moment, Reel } from "./film.js"
 * @typedef {"event" | "activation" | "round" | "highlight"} Stride
 */

const SPEEDS = [0.5, 1, 2, 4];
const ROUND_MOVES = 6; // past this many, each move of a round is given the same time

/** Fires `seek` for each new position, `film` when the game itself is new, and `play`. */
export class Player extends EventTarget {
  at = 0;
  speed = 1;
  playing = false;
  /** Entries that have a note, which stepping must not pass over. @type {Set<number>} */
  noted = new Set();
  #run = 0;

  /** @param {Board} board @param {Reel} reel */
  constructor(board, reel) {
    super();
    this.board = board;
    this.film = new Film(reel);
  }

  get moment() {
    return this.film.moment(this.at);
  }

  /** @param {"seek" | "film" | "play" | "notes"} name @param {() => void} listener */
  on(name, listener) {
    this.addEventListener(name, listener);
  }

  /** @param {"seek" | "film" | "play" | "notes"} name */
  announce(name) {
    this.dispatchEvent(new Event(name));
  }

  /** More of the game, or all of it as another viewer saw it. @param {Reel} reel */
  load(reel) {
    const { film } = this;
    const [following, place] = [this.at === film.end, film.places[this.at]];
    film.add(reel);
    this.announce("film");
    if (following && film.end > this.at) this.#show(film.end, reel.since > 0);
    else if (reel.since === 0) this.#show(film.atPlace(place), false);
  }

  /** @param {number} at @param {boolean} animate */
  #show(at, animate) {
    const action = this.film.action(animate ? this.at : at, at);
    this.at = at;
    const shown = this.#play(action);
    this.announce("seek");
    return shown;
  }

  /** The board hurries a long run of moves, but a whole round's must be followed. @param {Action} action */
  #play(action) {
    const { scene, checkpoint } = this.moment;
    const pace = checkpoint ? Math.min(1, ROUND_MOVES / action.motions.length) : 1;
    return this.board.show(scene, action, { speed: this.speed * pace });
  }

  /** @param {boolean} animate from the moment before */
  showAgain(animate) {
    const from = animate ? Math.max(1, this.at - 1) : this.at;
    this.pause();
    this.board.show(this.film.moment(from).scene);
    this.#play(this.film.action(from, this.at));
  }

  /** @param {number} at @param {boolean} [animate] */
  seek(at, animate = false) {
    this.pause();
    const { film } = this;
    const bounded = film.atPlace(film.places[Math.max(1, Math.min(film.length, at || 1))]);
    if (bounded !== this.at) this.#show(bounded, animate);
  }

  /** @param {Stride} stride @param {number} direction 1 or -1 */
  step(stride, direction) {
    this.seek(this.next(stride, direction), true);
  }

  /** @param {Stride} stride @param {number} direction */
  next(stride, direction) {
    const { film, noted } = this;
    const starts = new Set(stride === "round" ? film.roundStarts : []);
    /** @type {Record<Stride, (moment: Moment) => unknown>} */
    const stops = {
      event: ({ at, lines }) => lines.length || noted.has(at),
      activation: ({ at, opened }) => film.moment(film.told[film.places[at]])?.opened !== opened,
      round: (moment) => starts.has(moment),
      highlight: ({ at, highlights }) =>
        (highlights.length && !film.undone.has(at)) || noted.has(at),
    };
    for (let i = film.places[this.at] - 1 + direction; film.told[i]; i += direction) {
      const at = film.told[i];
      if (stops[stride](film.moment(at))) return at;
    }
    if (stride === "highlight") return this.at;
    return direction > 0 ? film.end : 1;
  }

  pause() {
    this.#run++;
    if (!this.playing) return;
    this.playing = false;
    this.announce("play");
  }

  async play() {
    if (this.at === this.film.end) this.seek(1);
    const run = ++this.#run;
    this.playing = true;
    this.announce("play");
    while (run === this.#run && this.at < this.film.end) {
      await this.#show(this.next("event", 1), true);
      const told = this.moment.lines.filter((line) => line.weight !== "minor");
      const letters = told.reduce((sum, line) => sum + line.text.length, 0);
      const reading = Math.min(2400, 450 + 9 * letters) + (this.noted.has(this.at) ? 2500 : 0);
      await new Promise((resolve) => setTimeout(resolve, reading / this.speed));
    }
    if (run === this.#run) this.pause();
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  /** @param {number} direction */
  changeSpeed(direction) {
    this.speed = SPEEDS[(SPEEDS.indexOf(this.speed) + direction + SPEEDS.length) % SPEEDS.length];
    this.announce("play");
  }
}
