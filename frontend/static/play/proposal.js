/** At a table: what the engine proposes, with every answer that it gave still in reach. */

import { narrationElement } from "../board/narration.js";
import { button, h } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { capital } from "../site/text.js";
import { component } from "./controls/options.js";

/** @import {PlayPage} from "./play-page.js" */
/** @import {Control, Option} from "./types.js" */

/**
 * @param {PlayPage} page
 * @returns {Control}
 */
export function accepting(page) {
  const { commands, lines } = page.screen.proposal;
  const told = lines.filter((line) => line.weight !== "minor");
  const label = gettext("Accept");
  page.lookAt(told.flatMap((line) => line.units ?? []));
  return {
    title: gettext("Is this what happened?"),
    body: [h(".proposed", told.map(narrationElement)), proposedSteps(page)],
    actions: button(".primary", label, () => page.command(label, ...commands), {
      "data-confirms": true,
    }),
  };
}

/**
 * Each proposed answer is a button that asks its question after all.
 * @param {PlayPage} page
 */
export function proposedSteps(page) {
  const { steps, commands } = page.screen.proposal;
  const rows = steps.map(({ prompt, answer, form, shortcuts }, index) => {
    const shortcut = (/** @type {Option} */ option) => {
      const attributes = { "data-option": option.id, title: option.hint };
      if (form === "many") {
        return button(
          ".face",
          component(page, option),
          () => page.reopen(index, [option.id]),
          attributes,
        );
      }
      const instead = { ...commands[index], option: option.id };
      const send = () => page.command(option.label, ...commands.slice(0, index), instead);
      return button(".small", capital(option.label), send, attributes);
    };
    const text = h("span", prompt, " ", h("b", capital(answer)));
    const change = h(shortcuts.length ? "span.visually-hidden" : "span.change", gettext("Change"));
    return h(
      ".step-row",
      button(".step", [text, change], () => page.reopen(index)),
      shortcuts.map(shortcut),
    );
  });
  return rows.length > 0 && h(".steps", rows);
}
