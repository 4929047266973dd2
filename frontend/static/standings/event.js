/** An event's public page: finding a player, and opening a figure's sum without leaving it. */

import "../events/clock.js";
import { byId, h } from "../site/dom.js";
import { fetchOurs } from "../site/http.js";
import { gettext } from "../site/i18n.js";
import { folded } from "../site/text.js";

const region = byId("event");
const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("working"));
const sum = /** @type {HTMLElement} */ (dialog.querySelector(".working-text"));
const more = /** @type {HTMLAnchorElement} */ (dialog.querySelector(".working-more"));
const nobody = h("p.empty", { role: "status" });

/** @type {URL | undefined} The figure that is open: a player's page, and a section of it. */
let opened;
let openerId = "";

function filter() {
  const field = document.getElementById("find");
  if (!(field instanceof HTMLInputElement)) return;
  // What is typed here survives a reload, so the page need not hold back its updates.
  delete field.dataset.typed;
  const wanted = folded(field.value.trim());
  let found = false;
  for (const row of region.querySelectorAll("[data-find]")) {
    const names = Array.from(row.querySelectorAll("bdi"), (name) => folded(name.textContent ?? ""));
    const matches = names.some((name) => name.includes(wanted));
    row.toggleAttribute("hidden", !matches);
    found ||= matches;
  }
  nobody.textContent = gettext("No player matches that.");
  if (found) nobody.remove();
  else field.after(nobody);
}

async function showSum() {
  const address = opened;
  if (!address) return;
  let section;
  try {
    const { text } = await fetchOurs(address, { headers: { "HX-Request": "true" } });
    const page = new DOMParser().parseFromString(text, "text/html");
    section = page.getElementById(address.hash.slice(1));
  } catch {
    // Offline. The message below says so.
  }
  if (address !== opened) return;
  if (section) sum.replaceChildren(...section.children);
  else sum.textContent = gettext("This sum could not be loaded. Try again in a moment.");
}

region.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("[id^=standings] td > a");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  opened = new URL(link.href);
  openerId = link.id;
  more.href = opened.pathname;
  sum.replaceChildren(h("span.spinner"));
  dialog.showModal();
  showSum();
});

dialog.addEventListener("click", ({ target, clientY }) => {
  const { top, bottom } = dialog.getBoundingClientRect();
  if (target === dialog && (clientY < top || clientY > bottom)) dialog.close();
});

dialog.addEventListener("close", () => {
  opened = undefined;
  // By its id, since an update may have replaced the link.
  document.getElementById(openerId)?.focus();
});

addEventListener("input", filter);
region.addEventListener("htmx:afterSettle", () => {
  filter();
  showSum();
});
