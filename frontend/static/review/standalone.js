/** The viewer in a file of its own, with the game inside it. */

import { merged } from "./film.js";
import { Notes } from "./notes.js";
import { part } from "./panels.js";
import { keepAddress, startViewer } from "./viewer.js";

/**
 * @import { Changes } from "./film.js"
 * @import { Note } from "./notes.js"
 */

const held = (/** @type {string} */ name) => JSON.parse(part(name).textContent ?? "");
const wanted = () => Number(new URLSearchParams(location.hash.slice(1)).get("at"));
const player = startViewer(held("film"), { at: wanted() });
/** @type {Record<string, Record<number, Changes>> | undefined} */
let sights;
player.board.sight = async (unit) => {
  sights ??= held("sights");
  const soFar = Object.entries(sights?.[unit] ?? {}).filter(([at]) => Number(at) <= player.at);
  return soFar.reduce((items, [, changes]) => merged(items, changes), {});
};
/** @type {Note[]} */
const notes = held("public-notes");
new Notes(player, "", { manages: false, embedded: false }).show(
  notes.map((note, id) => ({ ...note, id, public: true })),
);
keepAddress(player, (at) => `#at=${at}`);
addEventListener("hashchange", () => player.seek(wanted()));
part("menu-button").addEventListener("click", () => document.querySelector("dialog")?.showModal());
