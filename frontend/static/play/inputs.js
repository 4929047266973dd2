/** Inputs for a thumb: a stepper, and a row of buttons to pick from. */

import { button, h } from "../site/dom.js";
import { gettext } from "../site/i18n.js";

/** @import { Child } from "../site/dom.js" */

/**
 * A number between two buttons.
 * @param {{label: string, icon?: Child, value: number, least?: number, most?: number, change: (value: number) => void}} settings
 */
export function stepper({ label, icon, value, least = 0, most = 99, change }) {
  let current = value;
  const shown = h("output");
  const step = (/** @type {number} */ by) => {
    current = Math.min(most, Math.max(least, current + by));
    show();
    change(current);
  };
  const less = button(".small", "−", () => step(-1), {
    "aria-label": gettext("%(what)s: one fewer", { what: label }),
    "data-key": `${label}-`,
  });
  const more = button(".small", "+", () => step(1), {
    "aria-label": gettext("%(what)s: one more", { what: label }),
    "data-key": `${label}+`,
  });
  const show = () => {
    shown.textContent = String(current);
    less.toggleAttribute("disabled", current <= least);
    more.toggleAttribute("disabled", current >= most);
  };
  show();
  return h(".stepper", { role: "group", "aria-label": label }, h("span", icon, label), [
    less,
    shown,
    more,
  ]);
}

/**
 * A row of buttons of which one is pressed.
 * @template T
 * @param {string} label
 * @param {[T, Child][]} choices
 * @param {T} value
 * @param {(value: T) => void} change
 */
export function picker(label, choices, value, change) {
  const buttons = choices.map(([choice, content], index) =>
    button(
      ".small",
      content,
      () => {
        for (const [i, each] of buttons.entries())
          each.setAttribute("aria-pressed", `${i === index}`);
        change(choice);
      },
      { "aria-pressed": choice === value, "data-key": `${label} ${index}` },
    ),
  );
  return h(".picker", { role: "group", "aria-label": label }, buttons);
}
