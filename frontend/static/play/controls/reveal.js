/** At a table: tap the unit, its action and its modifier. */

import { icon } from "../../board/shapes.js";
import { gettext, ngettext } from "../../site/i18n.js";
import { button, capital, fill, h, picker, stepper } from "../dom.js";
import { manualReminder, unitLabel } from "../pieces.js";
import { commandTool, facesOf } from "./dials.js";

/** @import {Control, Decision, Desk, Unit} from "../types.js" */
/** @typedef {{action: Record<string, any>, modifier?: Record<string, any>}} Order */

const ACTIONS = ["march", "shift", "reform", "rally", "skill", "melee", "ranged"];
const MOVES = ["march", "shift"];

/**
 * @param {Decision} decision
 * @param {Desk} desk
 * @returns {Control}
 */
export function reveal(decision, desk) {
  const units = decision.options.flatMap(({ unit }) => (unit ? [desk.screen.units[unit]] : []));
  const ending = decision.options.find((option) => !option.unit);
  return orderEntry(desk, units, {
    revealed: (unit, order, label) =>
      desk.answer({ command: "reveal", unit: unit.id, order }, label),
    endRound: () => ending && desk.answer({ command: "choose", option: ending.id }, ending.label),
  });
}

/**
 * @param {Desk} desk
 * @param {Unit[]} units Those that have yet to activate.
 * @param {{revealed: (unit: Unit, order: Order, label: string) => void, endRound: () => void}} then
 * @returns {Control}
 */
export function orderEntry(desk, units, { revealed, endRound }) {
  const body = h(".stack.tight");
  const actions = h(".cluster");

  function listUnits() {
    desk.board.select("");
    desk.retitle(gettext("Which unit activates?"));
    const side = (/** @type {number} */ seat) =>
      h(
        ".stack.tight",
        { role: "group", "aria-label": desk.screen.names[seat] },
        units
          .filter((unit) => unit.seat === seat)
          .map((unit) =>
            button(".option", unitLabel(unit), () => pick(unit), { "data-unit": unit.id }),
          ),
      );
    const question = ngettext(
      "%(count)s unit has not activated. End the round anyway?",
      "%(count)s units have not activated. End the round anyway?",
      units.length,
    );
    const end = () => desk.confirm(question, gettext("End the round"), endRound);
    fill(
      body,
      h(".sides", {}, side(0), side(1)),
      button(".quiet.small", gettext("End the round"), end),
    );
    fill(actions);
  }

  /**
   * @param {Unit} unit
   * @param {import("./dials.js").Setting} [setting]
   */
  function pick(unit, setting = {}) {
    const card = desk.kit.cards[unit.card];
    const { action, modifier } = facesOf(card, setting);
    const send = () => {
      const label = `${unit.name}: ${[action?.name, modifier?.name].filter(Boolean).join(", ")}`;
      if (action) revealed(unit, { action: action.value, modifier: modifier?.value }, label);
    };
    desk.board.select(unit.id);
    desk.lookAt([unit.id], [], { closer: false });
    desk.retitle(gettext("%(unit)s: its order?", { unit: unit.name }));
    if (!card.actions?.length) return byHand(unit);
    fill(
      body,
      commandTool(desk.kit, card, setting, (next) => pick(unit, next)),
      manualReminder(desk, unit),
      button(".quiet.small", gettext("Its order is not on these dials"), () => byHand(unit)),
    );
    fill(
      actions,
      button("", gettext("Back"), listUnits),
      button("", gettext("No modifier"), send, { disabled: !action }),
    );
    if (action && modifier) send();
  }

  /** @param {Unit} unit */
  function byHand(unit) {
    const { words } = desk.kit;
    const entered = { kind: "march", speed: 1, initiative: 5, modifier: -1 };
    const labelled = (/** @type {string} */ name, text = words[name]) => [
      icon(name),
      capital(text),
    ];
    const bonus = (/** @type {string} */ action) => ({
      kind: "bonus_action",
      action,
      speed: +MOVES.includes(action),
    });
    /** @type {[Record<string, any>, import("../dom.js").Child][]} */
    const modifiers = [
      ...["turn", "wheel", "charge", "turning_charge"].map((kind) => [{ kind }, labelled(kind)]),
      [{ kind: "defend", value: 1 }, labelled("defend", `${words.defend} 1`)],
      ...["hit", "surge", "morale", "accuracy", "mortal_strike"].map((name) => [
        { kind: "enhance", icons: [name] },
        labelled(name, `+ ${words[name]}`),
      ]),
      ...ACTIONS.map((action) => [bonus(action), labelled(action, `+ ${words[action]}`)]),
    ].map((pair) => /** @type {[Record<string, any>, import("../dom.js").Child]} */ (pair));
    const send = () => {
      const { kind, initiative } = entered;
      const speed = MOVES.includes(kind) ? entered.speed : 0;
      const modifier = modifiers[entered.modifier]?.[0];
      const order = {
        action: { kind, speed, initiative, colour: "white" },
        modifier: modifier && { ...modifier, colour: "white" },
      };
      revealed(unit, order, `${unit.name}: ${words[kind]}`);
    };
    const number = (/** @type {string} */ label, /** @type {"speed" | "initiative"} */ key) =>
      stepper({ label, value: entered[key], most: 12, change: (value) => (entered[key] = value) });
    fill(
      body,
      picker(
        gettext("Action"),
        ACTIONS.map((kind) => [kind, labelled(kind)]),
        entered.kind,
        (kind) => (entered.kind = kind),
      ),
      number(gettext("Speed, after the modifier"), "speed"),
      number(gettext("Initiative"), "initiative"),
      h(
        "details.more",
        {},
        h("summary", {}, gettext("Modifier")),
        picker(
          gettext("Modifier"),
          [
            [-1, gettext("No modifier")],
            ...modifiers.map(
              ([, content], index) => /** @type {[number, any]} */ ([index, content]),
            ),
          ],
          -1,
          (index) => (entered.modifier = index),
        ),
      ),
      manualReminder(desk, unit),
    );
    fill(
      actions,
      button("", gettext("Back"), listUnits),
      button(".primary", gettext("Reveal this order"), send, { "data-confirms": true }),
    );
  }

  listUnits();
  desk.board.highlight(units.map((unit) => unit.id));
  desk.lookAt(units.map((unit) => unit.id));
  return {
    body,
    actions,
    onTap(tap) {
      const unit = units.find(({ id }) => id === tap.unit);
      if (unit) pick(unit);
      return Boolean(unit);
    },
  };
}
