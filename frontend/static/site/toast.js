/** Short messages over the page, which screen readers announce. */

/**
 * @param {string} message
 * @param {"info" | "success" | "warning" | "error"} [tone]
 * @param {{stay?: boolean}} [options] With `stay`, the caller removes it.
 */
export function toast(message, tone = "info", { stay = false } = {}) {
  const element = document.createElement("p");
  element.className = `toast ${tone}`;
  element.textContent = message;
  const area = document.querySelector(".toasts");
  for (const earlier of area?.querySelectorAll(".toast") ?? []) {
    if (earlier.textContent === message) earlier.remove();
  }
  area?.append(element);
  if (!stay) setTimeout(() => element.remove(), 3000 + 60 * message.length);
  return element;
}
