/** Building elements. Text is only ever added as text. */

import { gettext } from "../site/i18n.js";

/** @typedef {Node | string | false | null | undefined | unknown[]} Child */

/** @param {unknown[]} children */
function nodes(children) {
  return children.flat(9).filter((c) => c instanceof Node || (typeof c === "string" && c !== ""));
}

/**
 * `h("p.muted.small", { title }, "text")`. A function is a listener; false leaves an attribute out.
 * @param {string} tag
 * @param {Record<string, any>} [attributes]
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name || "div");
  if (classes.length) element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(key, value);
    else if (key.startsWith("aria-") && value !== undefined) element.setAttribute(key, value);
    else if (value !== false && value != null)
      element.setAttribute(key, value === true ? "" : value);
  }
  element.append(.../** @type {(Node | string)[]} */ (nodes(children)));
  return element;
}

/**
 * Replace an element's children. The keyboard stays on the control with the same `data-key`.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const focused = document.activeElement;
  const key = element.contains(focused) ? focused?.getAttribute("data-key") : null;
  element.replaceChildren(.../** @type {(Node | string)[]} */ (nodes(children)));
  const again = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}

/**
 * @param {string} classes Such as ".primary.block".
 * @param {Child} content
 * @param {() => unknown} click
 * @param {Record<string, any>} [attributes]
 */
export function button(classes, content, click, attributes = {}) {
  const key = typeof content === "string" ? content : undefined;
  const all = { type: "button", "data-key": key, click: () => click(), ...attributes };
  return h(`button.button${classes}`, all, content);
}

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
  return h(".stepper", { role: "group", "aria-label": label }, h("span", {}, icon, label), [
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

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toLocaleUpperCase() + text.slice(1);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
