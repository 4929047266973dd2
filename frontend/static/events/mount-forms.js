/** Starts an event's forms: those that came with the page, and those that arrive later. */

import { restoreDraft } from "./drafts.js";
import { startSlip } from "./slip.js";
import { startTally } from "./tally.js";

/** @type {WeakSet<HTMLFormElement>} */
const mounted = new WeakSet();

/** @param {ParentNode} within */
export function mountForms(within) {
  for (const form of within.querySelectorAll("form")) {
    if (mounted.has(form)) continue;
    mounted.add(form);
    restoreDraft(form);
    if ("slip" in form.dataset) startSlip(form);
    for (const details of form.querySelectorAll("details")) {
      if (details.dataset.tally) startTally(details);
    }
  }
}

document.addEventListener("htmx:afterSettle", () => mountForms(document));
mountForms(document);
