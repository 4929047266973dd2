/** Small behaviours that markup asks for with a `data-` attribute (see docs/maintainers/design-system.md). */

import "./address-key.js";
import "./leaving.js";
import "./partials.js";
import { h, submit } from "./dom.js";
import { newKey } from "./http.js";
import { gettext } from "./i18n.js";
import { Store } from "./storage.js";
import { toast } from "./toast.js";

/** @type {Record<string, (element: HTMLElement, value: string) => void>} */
const CLICKS = {
  "data-open": (_, id) => {
    const dialog = document.getElementById(id);
    if (dialog instanceof HTMLDialogElement) dialog.showModal();
  },
  "data-close": (button) => button.closest("dialog")?.close(),
  "data-copy": (button, text) => copy(text, button),
  "data-print": () => print(),
  "data-back": () => history.back(),
};

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  for (const [name, act] of Object.entries(CLICKS)) {
    const element = target.closest(`:is(button, a)[${name}]`);
    if (element instanceof HTMLElement) act(element, element.getAttribute(name) ?? "");
  }
});

document.addEventListener(
  "submit",
  (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
    if (question && !confirm(question)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLElement && target.closest("[data-autosubmit]"))) return;
  const form = target.closest("form");
  if (form) submit(form);
});

// A form reached with Back and then changed is a new write, not a retry of the earlier one.
document.addEventListener("input", ({ target }) => {
  const key = target instanceof Element && target.closest("form")?.elements.namedItem("retry_key");
  if (key instanceof HTMLInputElement) key.value = newKey();
});

// A preview answers a POST. Without this, Back or Reload would ask to send the file again.
if (document.querySelector("[data-preview-of-post]")) history.replaceState(null, "", location.href);

// A form that comes back refused opens on its first mistake, which may be far down a phone.
const mistake = document.querySelector('.field > [aria-invalid="true"]');
if (mistake instanceof HTMLElement) {
  mistake.focus({ preventScroll: true });
  mistake.parentElement?.scrollIntoView({ block: "nearest" });
}

for (const tab of document.querySelectorAll(".tabs > [aria-current]")) {
  if (tab instanceof HTMLElement) tab.parentElement?.scrollTo(tab.offsetLeft - 100, 0);
}

// Whichever page is opened next sends the photos that a closed tab left waiting.
if (new Store("photos ").get("outbox")) import("./photo-outbox.js");

/**
 * The clipboard API needs a secure origin; this older way works everywhere.
 * @param {string} text
 * @param {HTMLElement} button
 */
function copy(text, button) {
  const field = h("textarea.visually-hidden", { readonly: true });
  field.value = text;
  button.after(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  if (copied) toast(gettext("Copied."), "success");
  else toast(gettext("This browser would not copy it. Select it and copy it yourself."), "error");
}
