/** `<form data-draft="NAME">` keeps what is typed in it through a reload, until it is sent. */

import { Store } from "../site/storage.js";

const store = new Store("events:");
const KEEP_MS = 12 * 3600 * 1000;

/** @param {HTMLFormElement} form */
function fields(form) {
  const all = form.querySelectorAll("input[name], select[name], textarea[name]");
  const typed = /** @type {HTMLInputElement[]} */ ([...all]);
  return typed.filter(({ type }) => type !== "hidden" && type !== "file");
}

/** @param {HTMLInputElement} field */
const ticks = ({ type }) => type === "checkbox" || type === "radio";

/** @param {HTMLFormElement} form */
export const hasDraft = (form) => Boolean(store.get(`draft:${form.dataset.draft}`));

/** @param {HTMLFormElement} form */
export function forgetDraft(form) {
  if (form.dataset.draft) store.set(`draft:${form.dataset.draft}`, null);
}

/** @param {HTMLFormElement} form */
export function keepDraft(form) {
  if (!form.dataset.draft) return;
  const values = fields(form).map((field) => (ticks(field) ? field.checked : field.value));
  store.set(`draft:${form.dataset.draft}`, { values, until: Date.now() + KEEP_MS });
}

document.addEventListener("input", ({ target }) => {
  const form = target instanceof Element && target.closest("form");
  if (form) keepDraft(form);
});

document.addEventListener("submit", ({ target, defaultPrevented }) => {
  if (target instanceof HTMLFormElement && !("send" in target.dataset) && !defaultPrevented) {
    store.set("sent-draft", target.dataset.draft ?? null);
  }
});

// A form that the browser itself sends has arrived, unless the next page is that form once more,
// with no redirect on the way.
const sent = store.get("sent-draft");
if (sent) {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const back = document.querySelector(`form[data-draft="${CSS.escape(sent)}"]`);
  if (!back || load?.redirectCount) store.set(`draft:${sent}`, null);
  store.set("sent-draft", null);
}

/** @param {HTMLFormElement} form */
export function restoreDraft(form) {
  const draft = form.dataset.draft && store.get(`draft:${form.dataset.draft}`);
  if (!draft) return;
  if (draft.until < Date.now() || draft.values.length !== fields(form).length) {
    forgetDraft(form);
    return;
  }
  fields(form).forEach((field, index) => {
    if (ticks(field)) field.checked = draft.values[index];
    else field.value = draft.values[index];
  });
}
