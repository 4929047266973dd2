/**
 * The small forms of a player's page. They stand outside its live region, which would otherwise
 * have to choose between losing what is typed and holding back news.
 */

import { byId } from "../site/dom.js";

/** @param {string} id Of the template that holds one fixture's form. */
function suggestTime(id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("time-dialog"));
  const blank = /** @type {HTMLTemplateElement} */ (byId(id));
  dialog.replaceChildren(document.importNode(blank.content, true));
  dialog.showModal();
}

/** A call may wait on this phone until its player sits at another table. */
function noteTable() {
  const table = document.querySelector("[data-my-table]")?.getAttribute("data-my-table");
  byId("called-from").setAttribute("value", table ?? "");
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  if (button.dataset.suggest) suggestTime(button.dataset.suggest);
  if (button.dataset.open === "call-dialog") noteTable();
});
