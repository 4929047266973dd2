/** At a table: what the engine proposes, with every answer that it gave still in reach. */

import { lineElement } from "../board/lines.js";
import { gettext } from "../site/i18n.js";
import { component } from "./controls/options.js";
import { button, capital, h } from "./dom.js";

/** @import {Control, Desk, Option} from "./types.js" */

/**
 * @param {Desk} desk
 * @returns {Control}
 */
export function accepting(desk) {
  const { commands, lines } = desk.screen.proposal;
  const told = lines.filter((line) => line.weight !== "minor");
  const label = gettext("Accept");
  desk.lookAt(told.flatMap((line) => line.units ?? []));
  return {
    title: gettext("Is this what happened?"),
    body: [
      h(
        ".proposed",
        {},
        told.map((line) => lineElement(line)),
      ),
      proposedSteps(desk),
    ],
    actions: button(".primary", label, () => desk.command(label, ...commands), {
      "data-confirms": true,
    }),
  };
}

/**
 * Each proposed answer is a button that asks its question after all.
 * @param {Desk} desk
 */
export function proposedSteps(desk) {
  const { steps, commands } = desk.screen.proposal;
  const rows = steps.map(({ prompt, answer, form, shortcuts }, index) => {
    const shortcut = (/** @type {Option} */ option) => {
      const attributes = { "data-option": option.id, title: option.hint };
      if (form === "many") {
        return button(
          ".face",
          component(desk, option),
          () => desk.reopen(index, [option.id]),
          attributes,
        );
      }
      const instead = { ...commands[index], option: option.id };
      const send = () => desk.command(option.label, ...commands.slice(0, index), instead);
      return button(".small", capital(option.label), send, attributes);
    };
    const text = h("span", {}, prompt, " ", h("b", {}, capital(answer)));
    const change = h(
      shortcuts.length ? "span.visually-hidden" : "span.change",
      {},
      gettext("Change"),
    );
    return h(
      ".step-row",
      {},
      button(".step", [text, change], () => desk.reopen(index)),
      shortcuts.map(shortcut),
    );
  });
  return rows.length > 0 && h(".steps", {}, rows);
}
