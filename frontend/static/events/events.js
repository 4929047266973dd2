/** What every page of an event loads, and the few behaviours too small for a module. */

import { gettext } from "../site/i18n.js";
import { folded } from "../site/text.js";
import { send } from "./forms.js";
import "./optimistic-updates.js";
import "./clock.js";
import "./mount-forms.js";
import "./rank-changes.js";
import "./quick-slip.js";
import "./table-dialog.js";

function filterRows() {
  for (const search of document.querySelectorAll("input[data-filter]")) {
    if (!(search instanceof HTMLInputElement)) continue;
    const wanted = folded(search.value.trim());
    for (const row of document.querySelectorAll(search.dataset.filter ?? "")) {
      row.toggleAttribute("hidden", !folded(row.textContent ?? "").includes(wanted));
    }
  }
}

/** The player chosen first for a swap in a draft. */
let chosen = "";

function markChosen() {
  for (const seat of document.querySelectorAll("[data-swap] [data-player]")) {
    seat.setAttribute("aria-pressed", String(seat.getAttribute("data-player") === chosen));
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  const { player, aim, open } = button.dataset;
  if (player && button.form) {
    const first = chosen;
    chosen = first ? "" : player;
    markChosen();
    if (first && first !== player) send(button.form, { first, second: player });
  }
  // A dialog stays put while the page around it moves on to another round.
  if (aim && open) document.querySelector(`#${open} form`)?.setAttribute("action", aim);
});

document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  if (target.dataset.filter) filterRows();
  const dependent = document.getElementById(target.dataset.clears ?? "");
  if (dependent instanceof HTMLInputElement) dependent.value = "";
});

/** A field with `data-requires="ID"` means nothing without that other one. */
function requirePartners() {
  for (const field of document.querySelectorAll("select[data-requires]")) {
    const partner = document.getElementById(field.getAttribute("data-requires") ?? "");
    partner?.toggleAttribute("required", Boolean(/** @type {HTMLSelectElement} */ (field).value));
  }
}

document.addEventListener("input", requirePartners);
document.addEventListener("cleared", requirePartners, { capture: true });
requirePartners();

document.addEventListener("htmx:afterSwap", () => {
  filterRows();
  markChosen();
});

for (const field of document.querySelectorAll("[data-own-zone]")) {
  field.setAttribute("value", Intl.DateTimeFormat().resolvedOptions().timeZone);
}

/** A league's page offers this device's time zone, if its times are in another. */
function offerOwnZone() {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const clock = (/** @type {string} */ timeZone) =>
    new Date().toLocaleString("en", { timeZone, dateStyle: "short", timeStyle: "short" });
  for (const offer of document.querySelectorAll("[data-other-zone]")) {
    const button = /** @type {HTMLButtonElement} */ (offer.querySelector("button"));
    button.value = zone;
    button.textContent = gettext("Use %(zone)s", { zone });
    offer.toggleAttribute(
      "hidden",
      clock(offer.getAttribute("data-other-zone") ?? zone) === clock(zone),
    );
  }
}

document.addEventListener("htmx:afterSettle", offerOwnZone);
offerOwnZone();

// The server's day may be another than the organizer's.
for (const field of document.querySelectorAll("input[data-own-day]")) {
  const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  field.setAttribute("value", local.toISOString().slice(0, 10));
}
