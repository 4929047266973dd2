/**
 * Opens a player's slip on their own page, with no request.
 *
 * `<a data-report="TABLE">` opens a copy of `<template data-slip-of="TABLE" data-table="JSON">`.
 * The copy is outside the live region, so news never disturbs what is being typed.
 */

import { h } from "../site/dom.js";
import { ngettext } from "../site/i18n.js";
import { mountForms } from "./mount-forms.js";

/**
 * @typedef {object} Unit
 * @property {string} name
 * @property {number[]} by_trays Its worth with 0, 1, 2… trays left.
 * @property {[string, number][]} upgrades
 */

/**
 * @typedef {object} Table
 * @property {number} version
 * @property {Record<string, string>} names By side, as are the units.
 * @property {Record<string, Unit[]>} units
 * @property {Record<string, string | number | null>} values By field.
 */

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("slip-dialog"));

/** @param {string} [id] A table's. */
function blankFor(id) {
  const blank = document.querySelector(`template[data-slip-of="${id}"]`);
  if (!(blank instanceof HTMLTemplateElement)) return null;
  return { blank, table: /** @type {Table} */ (JSON.parse(blank.dataset.table ?? "")) };
}

/**
 * @param {Unit} unit
 * @param {string} place Its side and number, which name its fields.
 */
function tallyOf({ name, by_trays, upgrades }, place) {
  const trays = by_trays.map((worth, left) =>
    h(
      "label",
      h("input", {
        type: "radio",
        name: `_trays-${place}`,
        value: String(left),
        "data-worth": String(worth),
        checked: left === by_trays.length - 1,
        "aria-label": ngettext("%(count)s tray left", "%(count)s trays left", left),
      }),
      h("span", { "aria-hidden": "true" }, String(left)),
    ),
  );
  const kept = upgrades.map(([upgrade, cost], index) => {
    const field = { type: "checkbox", name: `_upgrade-${place}-${index + 1}`, checked: true };
    const box = h("input", { ...field, "data-worth": String(cost) });
    return h("label.check", box, ` ${upgrade} (${cost})`);
  });
  const legend = h("legend", `${name} `, h("output"));
  return h("fieldset.tally-unit", legend, h("div.trays-left", trays), kept);
}

/**
 * @param {Element} fields
 * @param {Table} table
 */
function fill(fields, { names, units, values }) {
  const texts = document.createTreeWalker(fields, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    text.nodeValue = text.nodeValue?.replace(/\{([ab])\}/g, (_, side) => names[side] ?? "") ?? "";
  }
  for (const tally of fields.querySelectorAll("details")) {
    const side = tally.dataset.tally ?? "";
    const army = (units[side] ?? []).map((unit, index) => tallyOf(unit, `${side}-${index + 1}`));
    if (army.length) tally.querySelector("p")?.after(...army);
    else tally.remove();
  }
  for (const [name, value] of Object.entries(values)) {
    for (const field of fields.querySelectorAll(`[name=${name}]`)) {
      const input = /** @type {HTMLInputElement} */ (field);
      if (input.type === "radio") input.checked = input.value === value;
      else input.value = String(value ?? "");
    }
  }
}

/**
 * @param {string} [id] A table's.
 * @returns {boolean} Whether the page has its slip.
 */
function open(id) {
  const found = blankFor(id);
  if (!found) return false;
  dialog.querySelector("form")?.remove();
  dialog.prepend(document.importNode(found.blank.content, true));
  Object.assign(dialog.dataset, { table: id, version: found.table.version });
  const fields = dialog.querySelector("[data-blank-slip]");
  if (fields) fill(fields, found.table);
  dialog.showModal();
  mountForms(dialog);
  history.replaceState({ slip: id }, "");
  return true;
}

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[data-report]");
  if (link instanceof HTMLElement && open(link.dataset.report)) event.preventDefault();
});

// A phone reloads a tab that it has put to sleep, and the slip is then as it was left.
dialog.addEventListener("close", () => dialog.open || history.replaceState(null, ""));
open(history.state?.slip);

// Once the table has its result or other players, the page behind says what happened.
document.addEventListener("htmx:afterSettle", () => {
  const version = blankFor(dialog.dataset.table)?.table.version;
  if (dialog.open && String(version) !== dialog.dataset.version) dialog.close();
});
