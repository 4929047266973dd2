/** A game's Photos page: adding a batch. */

import { byId } from "../site/dom.js";
import { addPhoto } from "../site/photo-outbox.js";
import { waitingPhotos } from "./waiting.js";

const game = byId("adding").dataset.game ?? "";
const input = /** @type {HTMLInputElement} */ (byId("add-photos"));
const theirRound = /** @type {HTMLSelectElement} */ (byId("their-round"));

byId("adding").append(waitingPhotos(game));
input.addEventListener("change", async () => {
  const round = theirRound.value ? Number(theirRound.value) : null;
  // Photos that hold no time, as after a chat app, stay in the order of sending. Cameras count up.
  const chosen = [...(input.files ?? [])].sort((a, b) =>
    a.name.localeCompare(b.name, "en", { numeric: true }),
  );
  input.value = "";
  for (const file of chosen) await addPhoto(game, file, round);
});

// A reload that was already on its way would shut a menu that has just been opened.
document.addEventListener("htmx:beforeSwap", (event) => {
  const { detail } = /** @type {CustomEvent} */ (event);
  const menu = document.querySelector("#photos dialog[open]");
  if (!menu || detail.requestConfig.triggeringEvent?.type !== "live") return;
  detail.shouldSwap = false;
  menu.addEventListener("close", () => byId("photos").dispatchEvent(new Event("live")), {
    once: true,
  });
});
