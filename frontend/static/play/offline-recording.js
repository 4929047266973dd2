/**
 * Recording while the server is out of reach.
 *
 * The engine cannot ask its questions, so the recorder gives a short account of each activation,
 * and the engine fills in the rest when it arrives (runewars_core/engine/tabletop/scribe.py).
 */

import { button, fill, h } from "../site/dom.js";
import { gettext, ngettext } from "../site/i18n.js";
import { woundsEntry } from "./controls/chance.js";
import { orderEntry } from "./controls/reveal.js";
import { openQuestions } from "./forecast.js";
import { unitLabel } from "./game-components.js";
import { picker } from "./inputs.js";

/** @import {PlayPage} from "./play-page.js" */
/** @import {Control, Order} from "./types.js" */

/**
 * @param {PlayPage} page
 * @returns {Control}
 */
export function offlineControl(page) {
  const { screen, underWay } = page.ahead;
  if (underWay) return outcomeEntry(page, underWay.unit, underWay.order, underWay.moved);
  const { round } = screen;
  const waiting = Object.values(screen.units).filter((unit) => !unit.destroyed && !unit.activated);
  const ending = gettext("End round %(round)s", { round });
  const endRound = () => page.send(ending, { entry: "end-round", round });
  if (!waiting.length) {
    return {
      title: gettext("Every unit has activated."),
      body: h("p.help", gettext("Enter the new runes with Adjust.")),
      actions: button(".primary", ending, endRound, { "data-confirms": true }),
    };
  }
  return orderEntry(page, waiting, {
    revealed: (unit, order, label) => page.send(label, { entry: "reveal", unit: unit.id, order }),
    endRound,
  });
}

/**
 * @param {PlayPage} page
 * @param {string} id
 * @param {Order} order
 * @param {boolean} [moved] Its path is among the queued requests.
 * @returns {Control}
 */
function outcomeEntry(page, id, order, moved = false) {
  const { units } = page.ahead.screen;
  const { shifts, curves, attacks } = openQuestions(order, moved);
  const stay = gettext("It did not move");
  /** @type {Record<string, string>} */
  const directions = {
    front: gettext("Forward"),
    left: gettext("To its left"),
    right: gettext("To its right"),
    rear: gettext("Backward"),
    stay,
  };
  /** @type {Record<string, string>} */
  const sides = {
    left: gettext("Turn left"),
    right: gettext("Turn right"),
    ...(!shifts && { stay }),
  };
  // An engaged unit's march is cancelled, unless the recorder says otherwise.
  const held = units[id].engaged && !shifts;
  const entered = {
    direction: shifts ? "front" : "",
    side: curves ? (held ? "stay" : "left") : "",
    target: "",
    wounds: 0,
  };
  // The connection may return meanwhile, and must not sweep the form away.
  const enter = (/** @type {Partial<typeof entered>} */ part) => {
    Object.assign(entered, part);
    page.begun = true;
  };
  const enemies = Object.values(units).filter(
    (unit) => unit.seat !== units[id].seat && !unit.destroyed,
  );
  const wounds = h(".stack.tight");
  const aim = (/** @type {string} */ target) => {
    enter({ target });
    fill(wounds, target && woundsEntry(units[target], entered));
  };
  /** @type {[string, import("../site/dom.js").Child][]} */
  const targets = enemies.map((unit) => [unit.id, unitLabel(unit)]);

  function send() {
    const { direction, side, target } = entered;
    const stayed = direction === "stay" || side === "stay";
    const attack = target
      ? ngettext("%(count)s wound to %(unit)s", "%(count)s wounds to %(unit)s", entered.wounds, {
          unit: units[target].name,
        })
      : gettext("No attack");
    // If the request is refused, its label is all that is left of it.
    const told = [...(stayed ? [stay] : [directions[direction], sides[side]]), attacks && attack];
    page.send(`${units[id].name}: ${told.filter(Boolean).join(" · ")}`, {
      entry: "outcome",
      account: {
        unit: id,
        ...(stayed ? { stayed } : { direction: direction || null, side }),
        target: attacks ? target : null,
        wounds: target ? entered.wounds : null,
      },
    });
  }

  return {
    title: gettext("What did %(unit)s do?", { unit: units[id].name }),
    body: [
      shifts &&
        picker(gettext("Direction"), Object.entries(directions), entered.direction, (direction) =>
          enter({ direction }),
        ),
      curves &&
        picker(gettext("Which way?"), Object.entries(sides), entered.side, (side) =>
          enter({ side }),
        ),
      attacks && [
        picker(gettext("Target"), [["", gettext("No attack")], ...targets], "", aim),
        wounds,
      ],
    ],
    actions: button(".primary", gettext("Record it"), send, { "data-confirms": true }),
  };
}
