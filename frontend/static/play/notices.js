/** What the playing page says beside the game: a refusal, a dialog, a question before an act. */

import { button, byId, fill, h } from "../site/dom.js";
import { gettext } from "../site/i18n.js";

/** @import {Child} from "../site/dom.js" */
/** @import {GameReference} from "./types.js" */

/**
 * @param {GameReference} reference
 * @param {{message: string, rule: string?}} refusal
 * @param {string} [tone]
 */
export function refusalNotice(reference, { message, rule }, tone = "error") {
  const href = `${reference.urls.rules}#${rule}`;
  const link =
    rule && h("a.nowrap", { href, target: "_blank" }, gettext("Rule %(rule)s", { rule }));
  return h(`p.notice.${tone}`, message, " ", link);
}

/**
 * @param {string} title
 * @param {Child} body
 */
export function aside(title, body) {
  byId("aside-title").textContent = title;
  fill(byId("aside-body"), body);
  /** @type {HTMLDialogElement} */ (byId("aside")).showModal();
}

/**
 * @param {string} question
 * @param {string} label
 * @param {() => void} then
 * @param {Child} [details]
 */
export function askFirst(question, label, then, details) {
  const agree = button(".danger", label, then, { "data-close": true });
  const cancel = h("button.button", { type: "button", "data-close": true }, gettext("Cancel"));
  aside(label, [h("p", question), details, h(".cluster", agree, cancel)]);
}
