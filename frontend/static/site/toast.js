/** Short messages over the page, which screen readers announce. */

import { h } from "./dom.js";

/**
 * @param {string} message
 * @param {"info" | "success" | "warning" | "error"} [tone]
 * @param {{stay?: boolean}} [options] With `stay`, the caller removes it.
 */
export function toast(message, tone = "info", { stay = false } = {}) {
  const element = h(`p.toast.${tone}`, message);
  const area = document.querySelector(".toasts");
  for (const earlier of area?.querySelectorAll(".toast") ?? []) {
    if (earlier.textContent === message) earlier.remove();
  }
  area?.append(element);
  if (!stay) setTimeout(() => element.remove(), 3000 + 60 * message.length);
  return element;
}
