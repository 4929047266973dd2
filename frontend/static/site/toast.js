/** Short messages over the page, which screen readers announce. */

import { h } from "./dom.js";

const area = document.querySelector(".toasts");

/** Nothing outside a modal dialog can be on top of it, or be announced. */
function keepOnTop() {
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  const host = dialog ?? document.body;
  if (!area || area.parentNode === host) return;
  host.append(area);
  dialog?.addEventListener("close", keepOnTop, { once: true });
}

/**
 * @param {string} message
 * @param {"info" | "success" | "warning" | "error"} [tone]
 * @param {{stay?: boolean}} [options] With `stay`, the caller removes it.
 */
export function toast(message, tone = "info", { stay = false } = {}) {
  const element = h(`p.toast.${tone}`, message);
  keepOnTop();
  for (const earlier of area?.querySelectorAll(".toast") ?? []) {
    if (earlier.textContent === message) earlier.remove();
  }
  area?.append(element);
  if (!stay) setTimeout(() => element.remove(), 3000 + 60 * message.length);
  return element;
}
