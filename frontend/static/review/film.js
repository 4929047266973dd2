/**
 * A game as `runewars_core.engine.present.film` sends it. Every position is merged once, on arrival, and
 * shares what did not change with the one before, so seeking is a look-up.
 *
 * @import { Chip, NarrationLine } from "../board/narration.js"
 * @import { Action, Item, Items, Motion, Scene, Status, Table } from "../board/scene.js"
 * @typedef {Record<string, Partial<Item> | null>} Changes
 * @typedef {{ kind: string, seat: number | null, text: string }} Highlight
 * @typedef {{ items?: Changes, marks?: Changes, status?: Status, motions?: Motion[],
 *   lines?: NarrationLine[], opens?: boolean, highlights?: Highlight[], checkpoint?: number }} Step
 * @typedef {{ dice: Record<string, number>, threat: number, defense: number, rerolls?: number,
 *   partial_rank?: boolean, hits?: number, mortal_strikes?: number, lethal?: number,
 *   protected?: number }} Terms
 * @typedef {{ first: number, last: number, round: number, seat: number, attacker: string,
 *   defender: string, terms: Terms, chances: number[], mean: number, rolled: number,
 *   dealt: number, left_out: string[] }} AttackReport
 * @typedef {{ attacks: AttackReport[], luck: number[],
 *   damage: { unit: string, dealt: number, taken: number }[],
 *   turning_points: { entry: number, round: number, seat: number, swing: number,
 *     unit: string }[] }} Analysis
 * @typedef {{ name: string, seat: number, facts: string[][], actions: Chip[], modifiers: Chip[],
 *   cards: { name: string, sentences: string[], doubts: string[] }[] }} UnitSheet
 * @typedef {{ since: number, steps: Step[], undone: number[], names: string[], finished: boolean,
 *   table: Table, units: Record<string, UnitSheet>, analysis: Analysis, mended?: number[] }} Reel
 * @typedef {{ at: number, scene: Scene, marks: Items, motions: Motion[], lines: NarrationLine[],
 *   opened: number, highlights: Highlight[], checkpoint: number | null, likely?: Action }} Moment
 *   `opened` is where its activation began. `likely` is played in place of what was recorded.
 */

/** @param {Items} items @param {Changes} [changes] @returns {Items} */
export function merged(items, changes) {
  if (!changes || !Object.keys(changes).length) return items;
  const next = { ...items };
  for (const [id, change] of Object.entries(changes)) {
    if (change) next[id] = { ...items[id], ...change };
    else delete next[id];
  }
  return next;
}

/**
 * Undo `frontend/review/packed_film.py`.
 * @param {Omit<Reel, "steps"> & { steps: Record<string, any[]>, drawings: unknown[] }} packed
 * @returns {Reel}
 */
export function unpacked({ steps, drawings, ...about }) {
  for (const change of [...steps.items, ...steps.marks].flatMap(Object.values)) {
    if (change && "art" in change) change.art = drawings[change.art];
  }
  const fields = Object.entries(steps);
  const step = (/** @type {number} */ at) => fields.map(([name, values]) => [name, values[at]]);
  return { ...about, steps: steps.items.map((_, at) => Object.fromEntries(step(at))) };
}

export class Film {
  /** @type {Moment[]} */
  moments = [];
  /** @type {Set<number>} */
  undone = new Set();
  /** The entries that tell the story: all but those that amendments replaced. @type {number[]} */
  told = [];
  /** By entry: how many of those have been told by then. @type {number[]} */
  places = [];

  /** @param {Reel} reel */
  constructor(reel) {
    this.about = reel;
    this.add(reel);
  }

  /** Later entries of the same game. @param {Reel} reel */
  add(reel) {
    this.about = reel;
    this.undone = new Set(reel.undone);
    this.moments.length = reel.since;
    for (const step of reel.steps) {
      const last = this.moments.at(-1);
      const at = this.moments.length + 1;
      const status = /** @type {Status} */ (step.status ?? last?.scene.status);
      this.moments.push({
        at,
        scene: { table: reel.table, status, items: merged(last?.scene.items ?? {}, step.items) },
        marks: merged(last?.marks ?? {}, step.marks),
        motions: step.motions ?? [],
        lines: step.lines ?? [],
        opened: step.opens || !last ? at : last.opened,
        highlights: step.highlights ?? [],
        checkpoint: step.checkpoint ?? null,
      });
    }
    const mended = new Set(reel.mended);
    this.told = [];
    for (const { at } of this.moments) {
      if (!mended.has(at)) this.told.push(at);
      this.places[at] = this.told.length;
    }
  }

  /** The entry so many places along the story, from 1. @param {number} place */
  atPlace(place) {
    return this.told[Math.max(1, Math.min(this.told.length, Math.round(place) || 1)) - 1];
  }

  /** How far along the story an entry is, from 0 to 1. @param {number} at */
  share(at) {
    return (this.places[at] - 1) / Math.max(1, this.told.length - 1);
  }

  get length() {
    return this.moments.length;
  }

  /** The story's last entry. */
  get end() {
    return this.told[this.told.length - 1];
  }

  /** Entries count from 1. @param {number} at */
  moment(at) {
    return this.moments[at - 1];
  }

  /** The moments of an activation, up to this one. @param {number} at */
  leadingUpTo(at) {
    return this.moments.slice(this.moment(at).opened - 1, at);
  }

  /** The first moment of each round, set-up included. */
  get roundStarts() {
    const round = (/** @type {number} */ at) => this.moment(at)?.scene.status.round;
    return this.moments.filter(({ at }) => round(at) !== round(at - 1));
  }

  /** Those that stand. */
  get checkpoints() {
    return this.moments.filter(({ at, checkpoint }) => checkpoint !== null && !this.undone.has(at));
  }

  /** @param {number} round 0 for set-up */
  checkpoint(round) {
    return this.checkpoints.find(({ checkpoint }) => checkpoint === round);
  }

  /**
   * What to play on going from one entry to another: moves only when going a short way forward.
   * @param {number} from
   * @param {number} to
   * @returns {Action}
   */
  action(from, to) {
    const near = to > from && this.places[from] >= this.places[this.moment(to).opened] - 1;
    const passed = near ? this.moments.slice(from, to) : [];
    const played = (/** @type {Moment} */ moment) => moment.likely ?? moment;
    const motions = passed.flatMap((moment) => played(moment).motions);
    return { marks: played(this.moment(to)).marks, motions };
  }
}
