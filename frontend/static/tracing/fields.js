/** What is entered beside the photo: trays left, the scenario, and all that is folded away. */

import { tableFields, unitFields } from "../play/editor-fields.js";
import { picker } from "../play/inputs.js";
import { button, h } from "../site/dom.js";
import { gettext, ngettext } from "../site/i18n.js";

/** @import {Command} from "../play/types.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Tracing} from "./types.js" */

/**
 * The result form's tray picker.
 * @param {number} most
 * @param {number} value
 * @param {(trays: number) => void} change
 */
export function traysLeft(most, value, change) {
  const choice = (/** @type {unknown} */ _, /** @type {number} */ count) =>
    h(
      "label",
      h("input", {
        type: "radio",
        name: "trays",
        value: count,
        checked: count === value,
        "data-key": `trays ${count}`,
        "aria-label": ngettext("%(count)s tray left", "%(count)s trays left", count),
        change: () => change(count),
      }),
      h("span", { "aria-hidden": "true" }, `${count}`),
    );
  const group = { role: "radiogroup", "aria-label": gettext("Trays left") };
  return h(".trays-left", group, Array.from({ length: most + 1 }, choice));
}

/** @param {Tracing} data @param {Draft} draft */
export function scenarioFields({ scenarios, names }, draft) {
  /** @type {Command} */
  const chosen = { change: "set-scenario", ...draft.changes.scenario };
  const choose = async (/** @type {Command} */ part) => {
    await draft.edit({ scenario: { ...Object.assign(chosen, part) } });
    zone.hidden = !draft.table.asks_zone;
  };
  /** @type {(deck: "deployment" | "objective", label: string) => HTMLElement | false} */
  const menu = (deck, label) => {
    const options = [["", gettext("Not known")], ...scenarios[deck]].map(([value, name]) =>
      h("option", { value, selected: value === chosen[deck] }, name),
    );
    const change = () => choose({ [deck]: select.value });
    const select = h("select", { name: deck, change }, options);
    return scenarios[deck].length > 0 && h("label.labelled", h("span", label), select);
  };
  const red = gettext("In the red zone");
  /** @type {[number | null, string][]} */
  const takers = [...names.entries(), [null, gettext("Not known")]];
  const zone = h(
    ".labelled",
    { hidden: !draft.table.asks_zone },
    h("span", red),
    picker(red, takers, chosen.red_seat ?? null, (red_seat) => choose({ red_seat })),
  );
  return [menu("deployment", gettext("Deployment")), menu("objective", gettext("Objective")), zone];
}

/**
 * A button for each player who has objective tokens that are not on the board.
 * @param {Tracing} data
 * @param {Draft} draft
 * @param {(seat: number) => void} add
 */
export function tokenButtons({ names }, draft, add) {
  return names.map(
    (name, seat) =>
      draft.table.missing_tokens[seat] > 0 &&
      button(".small", gettext("Add %(name)s’s objective token", { name }), () => add(seat)),
  );
}

/**
 * The play page's own fields for a checkpoint, for one unit or else for the table.
 * @param {Tracing} data
 * @param {Draft} draft
 * @param {string} id
 * @param {(id: string) => void} select
 */
export function foldedFields({ reference, before, names }, draft, id, select) {
  const screen = { ...before, names, poses: draft.table.poses, markers: draft.table.markers };
  /** @type {any} */
  const page = { reference, ahead: { screen }, outbox: { behind: false } };
  /** @type {import("../play/types.js").Draft} */
  const editing = {
    changes: draft.changes,
    table: draft.table,
    checkpoint: true,
    select,
    set(key, change) {
      // The fields read their own change back before the server has answered.
      editing.changes = { ...editing.changes, [key]: change ?? {} };
      draft.edit({ [key]: change }, id);
    },
  };
  if (id in before.units) return unitFields(page, editing, before.units[id]);
  // The first of the table's fields tells how to drag on the play page.
  return [tableFields(page, editing, id)].flat().slice(1);
}
