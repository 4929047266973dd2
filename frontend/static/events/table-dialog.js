/**
 * A table's result and ruling in a dialog, which opens with no request.
 *
 * A link with `data-table-forms="ID"` always opens it. A link in one of the desk's rows does so when
 * the table's own page cannot be reached. All that is known of a table is on the element that has
 * its `data-id`: `data-version`, `data-table`, `data-entrants`, `data-result` and two `<bdi>` names.
 */

import { byId, h } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { isStale } from "../site/live.js";
import { mountForms } from "./mount-forms.js";
import { inputIn, nameSides } from "./slip.js";

/**
 * @param {ParentNode} within
 * @param {string} selector
 */
const part = (within, selector) => /** @type {HTMLElement} */ (within.querySelector(selector));

/**
 * @param {ParentNode} within
 * @param {string} selector
 */
function remove(within, selector) {
  for (const each of within.querySelectorAll(selector)) each.remove();
}

/** The desk's own slip has fields with the same ids. @param {HTMLFormElement} form */
function renameIds(form) {
  for (const name of ["id", "for", "data-requires"]) {
    for (const each of form.querySelectorAll(`[${name}]`)) {
      each.setAttribute(name, `table-${each.getAttribute(name)}`);
    }
  }
}

/**
 * @param {HTMLFormElement} ruling
 * @param {string[]} entrants
 * @param {string[]} names
 */
function offerPenalties(ruling, entrants, names) {
  const options = entrants.map((value, side) => h("option", { value }, names[side]));
  inputIn(ruling, "[name=offender]").append(...options);
  const earlier = entrants.flatMap((number) => [
    ...document.querySelectorAll(`[data-penalized="${number}"]`),
  ]);
  const notices = earlier.map(({ textContent }) => h("p.notice.warning.small", textContent));
  part(ruling, "h3").after(...notices);
}

/**
 * @param {HTMLElement} table
 * @param {HTMLAnchorElement} link
 */
function open(table, link) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("table-dialog"));
  const blank = /** @type {HTMLTemplateElement} */ (byId("table-forms"));
  const content = document.importNode(blank.content, true);
  const { id, version = "", table: number = "", entrants = "", result: scores } = table.dataset;
  const [a = "", b = ""] = Array.from(table.querySelectorAll("bdi"), (name) => name.textContent);
  const address = `${dialog.dataset.tables}${id}/`;
  const title =
    "fixture" in table.dataset ? gettext("Fixture") : gettext("Table %(number)s", { number });
  const [result, ruling] = /** @type {[HTMLFormElement, HTMLFormElement]} */ ([
    ...content.querySelectorAll("form"),
  ]);
  for (const form of [result, ruling]) {
    const action = `${address}${form.dataset.form}/`;
    form.setAttribute("action", action);
    form.dataset.about = "fixture" in table.dataset ? `${a} – ${b}` : title;
    part(form, "[data-ahead]").dataset.ahead = action;
    renameIds(form);
  }
  part(content, "h2").textContent = title;
  part(content, "[data-players]").replaceChildren(h("bdi", a), " – ", h("bdi", b));
  part(content, "[data-decided] strong").textContent = scores ?? "";
  part(content, "[data-whole-page]").setAttribute("href", link.pathname);

  result.dataset.slip = `${address}preview/`;
  result.dataset.draft = `slip-${id}-${version}`;
  inputIn(result, "[name=version]").value = version;
  nameSides(result, { a, b });
  if ("cut" in table.dataset) remove(result, '[value="draw:"], [value="void:"]');
  ruling.dataset.draft = `ruling-${id}`;
  offerPenalties(ruling, entrants.split(" "), [a, b]);

  remove(content, scores ? "[data-undecided]" : "[data-decided]");
  if (scores || link.hash === "#ruling") result.before(ruling);
  if (scores && !("corrects" in result.dataset)) result.remove();
  part(content, "form > button").classList.add("primary");
  part(dialog, "div").replaceChildren(content);
  dialog.showModal();
  mountForms(dialog);
  document.dispatchEvent(new Event("outbox:changed"));
}

/**
 * @param {Event} event
 * @param {boolean} cutOff
 */
function openFor(event, cutOff) {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || !document.getElementById("table-dialog")) return;
  const id = link.dataset.tableForms;
  const row = cutOff ? link.closest("[data-entrants]") : null;
  const table = id ? document.querySelector(`[data-entrants][data-id="${id}"]`) : row;
  if (!(table instanceof HTMLElement)) return;
  event.preventDefault();
  open(table, link);
}

document.addEventListener("click", (event) => {
  if (!(event.ctrlKey || event.metaKey || event.shiftKey)) openFor(event, isStale());
});
document.addEventListener("unreachable", (event) => openFor(event, true));
