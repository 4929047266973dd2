/** The armies last worked on in this browser, so that closing the tab loses nothing. */

import { h } from "../site/dom.js";
import { ngettext } from "../site/i18n.js";
import { Store } from "../site/storage.js";

const store = new Store("recent-");
const KEPT = 5;

/** @typedef {{url: string, name: string, points: number, units?: string}} Recent */

/** @returns {Recent[]} */
const recall = () => store.get("armies") ?? [];

/** An army is its address, so an edit replaces the address that this page showed before it. */
let shown = document.getElementById("builder")?.dataset.remember;

function remember() {
  const { remember: url, name, points, units } = document.getElementById("builder")?.dataset ?? {};
  const armies = recall();
  const earlier = armies.findIndex((army) => army.url === shown);
  shown = url;
  if (!url) return;
  const others = armies.filter((_, index) => index !== earlier);
  store.set("armies", [{ url, name, points: Number(points), units }, ...others].slice(0, KEPT));
}

function list() {
  const section = document.getElementById("recent-armies");
  const armies = new Map(recall().map((army) => [army.url, army]));
  if (!section || !armies.size) return;
  const rows = [...armies.values()].map(({ url, name, points, units }) => {
    const cost = ngettext("%(count)s point", "%(count)s points", points);
    return h("li", h(".army-line", h("a", { href: url }, name), cost), h(".small.muted", units));
  });
  section.querySelector("ul")?.replaceChildren(...rows);
  section.hidden = false;
}

/**
 * The links follow the name as it is typed, since one may be tapped before the server has heard it.
 * @param {Event} event
 */
function rename({ target }) {
  const builder = document.getElementById("builder");
  if (!builder || !(target instanceof HTMLInputElement) || target.id !== "army-title") return;
  /** @param {string} address */
  const named = (address) => {
    const url = new URL(address, location.href);
    url.searchParams.set("title", target.value);
    return url.pathname + url.search;
  };
  for (const link of builder.querySelectorAll("a")) {
    if (link.search.includes("army=")) link.href = named(link.href);
  }
  if (!builder.dataset.remember) return;
  builder.dataset.remember = named(builder.dataset.remember);
  builder.dataset.name = target.value || builder.querySelector("h1")?.textContent || "";
  remember();
}

document.addEventListener("input", rename);
document.addEventListener("htmx:afterSettle", remember);
remember();
list();
