/** At a table: tap the unit, its action and its modifier. */

import { icon } from "../../board/icons.js";
import { button, fill, h } from "../../site/dom.js";
import { gettext, ngettext } from "../../site/i18n.js";
import { capital } from "../../site/text.js";
import { ACTIONS, commandTool, facesOf } from "../dials.js";
import { unitLabel } from "../game-components.js";
import { picker, stepper } from "../inputs.js";
import { askFirst } from "../notices.js";
import { manualReminder } from "./manual-reminder.js";

/** @import {PlayPage} from "../play-page.js" */
/** @import {Control, Decision, Order, Unit} from "../types.js" */

const MOVES = ["march", "shift"];

/**
 * @param {Decision} decision
 * @param {PlayPage} page
 * @returns {Control}
 */
export function reveal(decision, page) {
  const units = decision.options.flatMap(({ unit }) => (unit ? [page.screen.units[unit]] : []));
  const ending = decision.options.find((option) => !option.unit);
  return orderEntry(page, units, {
    revealed: (unit, order, label) =>
      page.answer({ command: "reveal", unit: unit.id, order }, label),
    endRound: () => ending && page.answer({ command: "choose", option: ending.id }, ending.label),
  });
}

/**
 * @param {PlayPage} page
 * @param {Unit[]} units Those that have yet to activate.
 * @param {{revealed: (unit: Unit, order: Order, label: string) => void, endRound: () => void}} then
 * @returns {Control}
 */
export function orderEntry(page, units, { revealed, endRound }) {
  const body = h(".stack.tight");
  const actions = h(".cluster");

  function listUnits() {
    page.board.select("");
    page.retitle(gettext("Which unit activates?"));
    const side = (/** @type {number} */ seat) =>
      h(
        ".stack.tight",
        { role: "group", "aria-label": page.screen.names[seat] },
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
    const end = () => askFirst(question, gettext("End the round"), endRound);
    fill(
      body,
      h(".sides", side(0), side(1)),
      button(".quiet.small", gettext("End the round"), end),
    );
    fill(actions);
  }

  /**
   * @param {Unit} unit
   * @param {import("../dials.js").Setting} [setting]
   */
  function pick(unit, setting = {}) {
    const card = page.reference.cards[unit.card];
    const { action, modifier } = facesOf(card, setting);
    const send = () => {
      const label = `${unit.name}: ${[action?.name, modifier?.name].filter(Boolean).join(", ")}`;
      if (action) revealed(unit, { action: action.value, modifier: modifier?.value }, label);
    };
    page.board.select(unit.id);
    page.lookAt([unit.id], [], { closer: false });
    page.retitle(gettext("%(unit)s: its order?", { unit: unit.name }));
    if (!card.actions?.length) return byHand(unit);
    fill(
      body,
      commandTool(page.reference, card, setting, (next) => pick(unit, next)),
      manualReminder(page, unit),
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
    const { words } = page.reference;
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
    /** @type {[Record<string, any>, import("../../site/dom.js").Child][]} */
    const modifiers = [
      ...["turn", "wheel", "charge", "turning_charge"].map((kind) => [{ kind }, labelled(kind)]),
      [{ kind: "defend", value: 1 }, labelled("defend", `${words.defend} 1`)],
      ...["hit", "surge", "morale", "accuracy", "mortal_strike"].map((name) => [
        { kind: "enhance", icons: [name] },
        labelled(name, `+ ${words[name]}`),
      ]),
      ...ACTIONS.map((action) => [bonus(action), labelled(action, `+ ${words[action]}`)]),
    ].map((pair) => /** @type {[Record<string, any>, import("../../site/dom.js").Child]} */ (pair));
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
        h("summary", gettext("Modifier")),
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
      manualReminder(page, unit),
    );
    fill(
      actions,
      button("", gettext("Back"), listUnits),
      button(".primary", gettext("Reveal this order"), send, { "data-confirms": true }),
    );
  }

  listUnits();
  page.board.highlight(units.map((unit) => unit.id));
  page.lookAt(units.map((unit) => unit.id));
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
