/**
 * Recording while the server is out of reach.
 *
 * The engine cannot ask its questions, so the recorder gives a short account of each activation,
 * and the engine fills in the rest when it arrives (runewars_core/engine/scribe.py).
 */

import { gettext } from "../site/i18n.js";
import { woundsEntry } from "./controls/chance.js";
import { matches } from "./controls/dials.js";
import { orderEntry } from "./controls/reveal.js";
import { button, fill, h, picker } from "./dom.js";
import { unitLabel } from "./pieces.js";

/** @import {Control, Desk} from "./types.js" */
/** @import {Order} from "./controls/reveal.js" */

const ROUNDS = 8;

/**
 * Where the game will stand once the waiting entries have arrived, as far as they tell.
 * @param {Desk} desk
 */
export function ahead({ screen, outbox }) {
  const units = Object.values(screen.units);
  let { round } = screen;
  let declared = false;
  let activated = new Set(units.filter((unit) => unit.activated).map(({ id }) => id));
  /** @type {{unit: string, order?: Order, moved?: boolean}?} */
  let underWay = screen.active
    ? { unit: screen.active, order: screen.units[screen.active].order }
    : null;
  /** @type {Record<string, any>[]} */
  const standing = [];
  for (const { entry } of outbox.items) {
    if (entry.commands?.[0].command === "undo") standing.pop();
    else standing.push(entry);
  }
  for (const entry of standing) {
    const last = entry.commands?.at(-1) ?? entry;
    const name = last.command ?? last.entry;
    if (name === "reveal") underWay = { unit: last.unit, order: last.order };
    if (underWay) activated.add(underWay.unit);
    if (["outcome", "draw", "enter-losses"].includes(name)) underWay = null;
    if (underWay && ["choose", "place"].includes(name)) underWay.moved = true;
    if (name === "declare-result" || name === "concede") declared = true;
    if (["checkpoint", "end-round"].includes(name) || last.option === "end-round") {
      [round, activated, underWay] = [round + 1, new Set(), null];
    }
  }
  const waiting = units.filter(({ id, destroyed }) => !destroyed && !activated.has(id));
  return { round, waiting, underWay, over: declared || round > ROUNDS };
}

/**
 * @param {Desk} desk
 * @returns {Control}
 */
export function unaskedEntry(desk) {
  const { round, waiting, underWay } = ahead(desk);
  const outcome =
    underWay?.order && outcomeEntry(desk, underWay.unit, underWay.order, underWay.moved);
  if (outcome) return outcome;
  const ending = gettext("End round %(round)s", { round });
  const endRound = () => desk.send(ending, { entry: "end-round", round });
  if (!waiting.length) {
    return {
      title: gettext("Every unit has activated."),
      body: h("p.help", {}, gettext("Enter the new runes with Adjust.")),
      actions: button(".primary", ending, endRound, { "data-confirms": true }),
    };
  }
  return orderEntry(desk, waiting, {
    revealed: (unit, order, label) => desk.send(label, { entry: "reveal", unit: unit.id, order }),
    endRound,
  });
}

/**
 * Null if the order leaves nothing to say.
 * @param {Desk} desk
 * @param {string} id
 * @param {Order} order
 * @param {boolean} [moved] Its path is among the waiting entries.
 * @returns {Control?}
 */
function outcomeEntry(desk, id, { action, modifier }, moved = false) {
  const { units } = desk.screen;
  const counts = modifier && matches(action, modifier);
  const kinds = [action.kind, ...(counts ? [modifier.kind, modifier.action] : [])];
  const has = (/** @type {string[]} */ ...wanted) => wanted.some((kind) => kinds.includes(kind));
  const shifts = !moved && has("shift");
  const curves = !moved && has("march", "shift") && has("turn", "wheel", "turning_charge");
  const attacks =
    has("melee", "ranged") || (has("march", "shift") && has("charge", "turning_charge"));
  if (!curves && !attacks && !shifts) return null;

  const account = {
    unit: id,
    direction: shifts ? "front" : null,
    side: curves ? "left" : "",
    target: "",
    wounds: 0,
  };
  const enemies = Object.values(units).filter(
    (unit) => unit.seat !== units[id].seat && !unit.destroyed,
  );
  const wounds = h(".stack.tight");
  const aim = (/** @type {string} */ target) => {
    account.target = target;
    fill(wounds, target && woundsEntry(units[target], account));
  };
  /** @type {[string, import("./dom.js").Child][]} */
  const targets = enemies.map((unit) => [unit.id, unitLabel(unit)]);
  const title = gettext("What did %(unit)s do?", { unit: units[id].name });
  const send = () =>
    desk.send(gettext("%(unit)s: the outcome", { unit: units[id].name }), {
      entry: "outcome",
      account: { ...account, wounds: account.target ? account.wounds : null },
    });
  return {
    title,
    body: [
      shifts &&
        picker(
          gettext("Direction"),
          [
            ["front", gettext("Forward")],
            ["left", gettext("To its left")],
            ["right", gettext("To its right")],
            ["rear", gettext("Backward")],
          ],
          "front",
          (direction) => (account.direction = direction),
        ),
      curves &&
        picker(
          gettext("Which way?"),
          [
            ["left", gettext("Turn left")],
            ["right", gettext("Turn right")],
          ],
          "left",
          (side) => (account.side = side),
        ),
      attacks && [
        picker(gettext("Target"), [["", gettext("No attack")], ...targets], "", aim),
        wounds,
      ],
    ],
    actions: button(".primary", gettext("Record it"), send, { "data-confirms": true }),
  };
}
