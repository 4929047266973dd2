/** The page that turns a round's photo into its checkpoint: first the marks, then the units. */

import { byId } from "../site/dom.js";
import { request } from "../site/http.js";
import { toast } from "../site/toast.js";
import { PhotoMarks } from "./photo-marks.js";
import { Placing } from "./placing.js";

/** @type {import("./types.js").Tracing} */
const data = JSON.parse(byId("tracing").textContent ?? "");
const { photo } = data;
const placing = new Placing(data);
const marks = photo && new PhotoMarks(data, photo, place);

/** @param {string} step */
function showStep(step) {
  for (const part of document.querySelectorAll("[data-step]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-step") !== step);
  }
}

function place() {
  showStep("placing");
  placing.open();
}

function mark() {
  showStep("marks");
  marks?.open();
}

async function turn() {
  if (!photo) return;
  try {
    const body = { marks: photo.marks, turn: true };
    Object.assign(photo, await request(photo.marks_url, { body }));
    place();
  } catch (failure) {
    toast(/** @type {Error} */ (failure).message, "error");
  }
}

// With no round, the address means the next one to do, and Back would never return to this one.
if (!location.search) history.replaceState(null, "", `?round=${data.round}`);
byId("mark-again")?.addEventListener("click", mark);
byId("turn-photo")?.addEventListener("click", turn);
if (photo && (!photo.marks.length || marks?.left)) mark();
else place();
