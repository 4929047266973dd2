/** The viewer in a file of its own, with the game inside it. */

import { part } from "./parts.js";
import { keepAddress, startViewer } from "./viewer.js";

const wanted = () => Number(new URLSearchParams(location.hash.slice(1)).get("at"));
const player = startViewer(JSON.parse(part("film").textContent ?? ""), { at: wanted() });
keepAddress(player, (at) => `#at=${at}`);
addEventListener("hashchange", () => player.seek(wanted()));
part("menu-button").addEventListener("click", () => document.querySelector("dialog")?.showModal());
