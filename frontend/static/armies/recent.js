/** The armies last worked on in this browser, so that closing the tab loses nothing. */

import { ngettext } from "../site/i18n.js";
import { Store } from "../site/storage.js";

const store = new Store("recent-");
const KEPT = 5;

/** @typedef {{url: string, faction: string, name: string, points: number}} Recent */

/** @returns {Recent[]} */
const recall = () => store.get("armies") ?? [];

function remember() {
  const {
    remember: url,
    faction,
    name,
    points,
  } = document.getElementById("builder")?.dataset ?? {};
  if (!url) return;
  const others = recall().filter((army) => army.name !== name || army.faction !== faction);
  const armies = [{ url, faction, name, points: Number(points) }, ...others].slice(0, KEPT);
  store.set("armies", armies);
}

function list() {
  const section = document.getElementById("recent-armies");
  const armies = recall();
  if (!section || !armies.length) return;
  const rows = armies.map(({ url, name, points }) => {
    const row = document.createElement("li");
    const link = Object.assign(document.createElement("a"), { href: url, textContent: name });
    row.className = "army-line";
    row.append(link, ngettext("%(count)s point", "%(count)s points", points));
    return row;
  });
  section.querySelector("ul")?.replaceChildren(...rows);
  section.hidden = false;
}

document.addEventListener("htmx:afterSettle", remember);
remember();
list();
