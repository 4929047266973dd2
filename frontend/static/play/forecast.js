/**
 * Where a recorded game will stand once the queued requests have arrived, as far as they tell.
 * The engine has the last word: this only carries the counts forward (engine/tabletop/tallies.py).
 */

import { matches } from "./dials.js";

/** @import {Command, Order, Screen, Unit} from "./types.js" */
/** @typedef {{key: string, entry: Record<string, any>}} Waiting */

/**
 * @typedef {object} Forecast
 * @property {Screen} screen
 * @property {{unit: string, order: Order, moved?: boolean}?} underWay Its outcome is still to tell.
 * @property {boolean} over
 * @property {{sent_with?: string, to?: number}?} undo What the next Undo takes back.
 */

const ROUNDS = 8;
const BANES = ["blight", "immobilize", "panic", "stun"];

/**
 * What an order leaves for the recorder to say.
 * @param {Order} order
 * @param {boolean} [moved] Its path has been entered.
 */
export function openQuestions({ action, modifier }, moved = false) {
  const counts = modifier && matches(action, modifier);
  const kinds = [action.kind, ...(counts ? [modifier.kind, modifier.action] : [])];
  const has = (/** @type {string[]} */ ...wanted) => wanted.some((kind) => kinds.includes(kind));
  const charges = has("march", "shift") && has("charge", "turning_charge");
  const shifts = !moved && has("shift");
  const curves = !moved && has("march", "shift") && has("turn", "wheel", "turning_charge");
  const attacks = charges || has("melee", "ranged");
  const any = shifts || curves || attacks;
  return { shifts, curves, attacks, charges, rallies: has("rally"), any };
}

/**
 * @param {Screen} known The last screen that holds none of the queued requests.
 * @param {Waiting[]} waiting
 * @returns {Forecast}
 */
export function forecast(known, waiting) {
  /** @type {Waiting[]} */
  let standing = [];
  let undone = 0;
  for (const item of waiting) {
    const { entry, sent_with, to } = item.entry;
    if (entry !== "take-back") standing.push(item);
    else if (to) undone = known.earlier.findIndex((tally) => tally.to === to) + 1;
    else if (standing.some(({ key }) => key === sent_with))
      standing = standing.filter(({ key }) => key !== sent_with);
    // It has arrived already, so it is the latest thing stored.
    else if (known.arrived === sent_with) undone = 1;
  }
  const { scene, action, log, ...counts } = known;
  /** @type {Screen} */
  const screen = { scene, action, log, ...JSON.parse(JSON.stringify(counts)) };
  if (undone) {
    const { units, ...tally } = screen.earlier[undone - 1];
    Object.assign(screen, tally, { attack: null, result: null });
    for (const [id, unit] of Object.entries(units)) Object.assign(screen.units[id], unit);
  }
  const last = standing.at(-1);
  const further = known.earlier[undone];
  const active = screen.units[screen.active];
  /** @type {Forecast} */
  const ahead = {
    screen,
    underWay: active?.order && !screen.attacked ? { unit: active.id, order: active.order } : null,
    over: false,
    undo: last ? { sent_with: last.key } : further ? { to: further.to } : null,
  };
  // The screen shows what is proposed, which may already have ended the round's activations.
  if (screen.phase === "activation" && !active && allActivated(screen)) screen.phase = "end";
  if (active) active.activated = true;
  for (const { entry } of standing) {
    follow(ahead, entry.commands?.at(-1) ?? entry);
    settle(ahead);
  }
  if (ahead.underWay && !openQuestions(ahead.underWay.order).any) ahead.underWay = null;
  ahead.over ||= screen.round > ROUNDS;
  return ahead;
}

/**
 * @param {Forecast} ahead
 * @param {Command} step A request, or the last of its commands.
 */
function follow(ahead, step) {
  const { screen, underWay } = ahead;
  const defender = screen.units[screen.attack?.defender ?? ""];
  const name = step.option === "end-round" ? step.option : (step.command ?? step.entry);
  for (const change of step.changes ?? []) adjust(screen, change);
  if (name === "reveal") {
    const unit = Object.assign(screen.units[step.unit], { activated: true, order: step.order });
    if (openQuestions(step.order).rallies) rally(unit);
    ahead.underWay = { unit: unit.id, order: step.order };
  } else if (name === "outcome") {
    const { unit, target, wounds, stayed } = step.account;
    const charged = underWay && openQuestions(underWay.order).charges && !stayed;
    const mover = screen.units[unit];
    if (target) wound(screen.units[target], wounds ?? 0);
    if (charged && target) mover.engaged = screen.units[target].engaged = true;
    else if (charged && !mover.engaged) mover.tokens.panic = (mover.tokens.panic ?? 0) + 1;
  } else if (name === "enter-losses" && defender) {
    wound(defender, step.wounds);
  } else if (name === "draw" && defender && screen.attack?.wounds.length) {
    /** @type {string[]} */
    const icons = step.values.join(" ").split(" ");
    const count = (/** @type {string} */ icon) => icons.filter((each) => each === icon).length;
    wound(defender, screen.attack.wounds[count("hit")]?.[count("mortal_strike")] ?? 0);
  } else if (name === "draw" && screen.decision?.kind === "cast-energy") {
    screen.energy = step.values;
    if (screen.phase === "end") nextRound(screen);
  } else if (name === "end-round" || name === "checkpoint") {
    if (name === "end-round" && screen.phase !== "end") endActivations(screen);
    nextRound(screen);
  } else if (underWay && (name === "choose" || name === "place")) {
    underWay.moved = true;
  }
  if (["declare-result", "concede"].includes(name)) ahead.over = true;
  const told = ["outcome", "draw", "enter-losses", "end-round", "checkpoint"].includes(name);
  if (told || step.activation) ahead.underWay = null;
  if (told || name === "reveal") Object.assign(screen, { attack: null, decision: null });
}

/**
 * An activation with nothing left to tell is over, and so is a phase with no unit left to activate.
 * @param {Forecast} ahead
 */
function settle(ahead) {
  const { screen, underWay } = ahead;
  if (underWay && !openQuestions(underWay.order, underWay.moved).any) ahead.underWay = null;
  if (allActivated(screen) && !ahead.underWay && screen.phase === "activation")
    endActivations(screen);
}

/** @param {Screen} screen */
function allActivated({ units }) {
  return Object.values(units).every((unit) => unit.activated || unit.destroyed);
}

/** @param {Screen} screen */
function nextRound(screen) {
  if (screen.round) screen.first_player = 1 - screen.first_player;
  Object.assign(screen, { round: screen.round + 1, phase: "activation", active: "" });
  for (const unit of Object.values(screen.units))
    Object.assign(unit, { activated: false, order: undefined });
}

/** Figures regenerate, but only in trays that are still there. @param {Screen} screen */
function endActivations(screen) {
  screen.phase = "end";
  for (const unit of Object.values(screen.units)) {
    const room = Math.ceil(unit.figures / unit.per_tray) * unit.per_tray;
    unit.figures = Math.min(room, unit.figures + unit.regenerates);
  }
}

/** @param {Unit} unit */
function rally(unit) {
  const exhausted = unit.upgrades.filter(({ state }) => state === "exhausted");
  if (!exhausted.length && !BANES.some((bane) => unit.tokens[bane]))
    unit.tokens.inspiration = (unit.tokens.inspiration ?? 0) + 1;
  for (const bane of BANES) delete unit.tokens[bane];
  for (const upgrade of exhausted) upgrade.state = "ready";
}

/**
 * @param {Unit} unit
 * @param {number} wounds
 */
function wound(unit, wounds) {
  const all = unit.wounds + wounds;
  setFigures(unit, unit.figures - Math.floor(all / unit.threshold), all % unit.threshold);
}

/**
 * @param {Unit} unit
 * @param {number} figures
 * @param {number} wounds
 */
function setFigures(unit, figures, wounds) {
  const destroyed = figures <= 0;
  Object.assign(unit, destroyed ? { figures: 0, wounds: 0 } : { figures, wounds }, { destroyed });
}

/**
 * @param {Screen} screen
 * @param {Command} change
 */
function adjust(screen, change) {
  const unit = screen.units[change.unit];
  /** @type {Record<string, () => unknown>} */
  const ways = {
    "move-unit": () => (screen.poses[unit.id] = change.pose),
    "set-figures": () => setFigures(unit, change.figures, change.wounds ?? 0),
    wound: () => wound(unit, change.wounds),
    "set-tokens": () => (unit.tokens[change.token] = change.count),
    "set-upgrade": () =>
      Object.assign(unit.upgrades.find(({ id }) => id === change.upgrade) ?? {}, {
        state: change.state,
      }),
    "set-activated": () => (unit.activated = change.activated),
    "set-energy": () => (screen.energy = change.faces),
    "set-objective-tokens": () => (screen.objective_tokens[change.seat] = change.count),
    "set-first-player": () => (screen.first_player = change.seat),
    "move-terrain": () => {
      const id = change.piece || `t${Object.keys(screen.terrain).length + 1}`;
      screen.terrain[id] = { card: screen.terrain[id]?.card ?? change.card, pose: change.pose };
    },
    "move-marker": () => {
      const { seat } = screen.markers[change.marker];
      screen.markers[change.marker] = { seat, point: change.point, unit: change.unit };
    },
  };
  ways[change.change]?.();
}
