/**
 * While writes wait on this device, the page shows the state that they lead to.
 *
 * | attribute | while a write to that API address waits |
 * |---|---|
 * | `data-until="ADDRESS …"` | the element is hidden |
 * | `data-while="ADDRESS"` | the element, otherwise hidden, is shown |
 * | `data-ahead="ADDRESS"` | the element lists those writes, after its `data-words` |
 *
 * The desk's tables, its count of those still out and the judges' tables follow waiting results by themselves.
 */

import { h } from "../site/dom.js";
import { gettext, ngettext } from "../site/i18n.js";
import { outbox } from "./queued-writes.js";
import { settled } from "./result-text.js";

/** @typedef {import("./queued-writes.js").Write} Write */

function badge() {
  return h("span.badge.warning", gettext("Waiting to be sent"));
}

/**
 * @param {Element} outdated
 * @param {...(Node | string)} content
 */
function supersede(outdated, ...content) {
  outdated.classList.add("outdated");
  outdated.after(h(`${outdated.tagName}.ahead`, content));
}

/** @param {Write[]} writes */
function showResults(writes) {
  const tables = document.querySelector("[data-quick]")?.getAttribute("data-quick");
  const rows = [...document.querySelectorAll("tr[data-out]")];
  const slips = new Map(writes.map(({ url, body }) => [url, body]));
  const out = rows.filter((row) => {
    const slip = slips.get(`${tables}${row.getAttribute("data-id")}/result/`);
    if (!slip || !row.lastElementChild) return true;
    const { score_a, score_b } = settled(slip);
    const href = row.querySelector("a")?.getAttribute("href") ?? "";
    const link = h("a", { href }, `${score_a}–${score_b}`);
    supersede(row.lastElementChild, link, " ", badge());
    return false;
  });
  const count = document.querySelector("[data-still-out]");
  if (!count || out.length === rows.length) return;
  const words = out.length
    ? ngettext("%(count)s table is still out", "%(count)s tables are still out", out.length)
    : gettext("Every result is entered");
  const numbers = out.length <= 10 ? out.map((row) => row.getAttribute("data-table")) : [];
  supersede(count, h("strong", words), numbers.length ? `: ${numbers.join(", ")}` : "");
}

/**
 * @param {HTMLElement} place
 * @param {Write[]} writes
 */
function list(place, writes) {
  const lines = writes
    .filter(({ url }) => url === place.dataset.ahead)
    .map(({ about, typed = about }) => {
      const words = [place.dataset.words, typed].filter(Boolean).join(" ");
      return h("p.notice.info", words, " ", badge());
    });
  place.replaceChildren(...lines);
  place.hidden = !lines.length;
}

function show() {
  for (const shown of document.querySelectorAll(".ahead")) shown.remove();
  for (const hidden of document.querySelectorAll(".outdated")) hidden.classList.remove("outdated");
  const writes = outbox.pending.filter(({ delayed }) => delayed);
  const waits = (/** @type {string?} */ addresses) =>
    writes.some(({ url }) => addresses?.split(" ").includes(url));
  for (const each of document.querySelectorAll("[data-until]")) {
    each.classList.toggle("outdated", waits(each.getAttribute("data-until")));
  }
  for (const each of document.querySelectorAll("[data-while]")) {
    each.toggleAttribute("hidden", !waits(each.getAttribute("data-while")));
  }
  for (const place of document.querySelectorAll("[data-ahead]")) {
    if (place instanceof HTMLElement) list(place, writes);
  }
  const tables = document.getElementById("table-dialog")?.dataset.tables;
  for (const chip of document.querySelectorAll(".table-chips a")) {
    const table = `${tables}${chip.getAttribute("data-id")}`;
    chip.classList.toggle("waiting", waits(`${table}/result/ ${table}/accept/`));
  }
  if (writes.length) showResults(writes);
}

document.addEventListener("outbox:changed", show);
document.addEventListener("htmx:afterSettle", show);
show();
