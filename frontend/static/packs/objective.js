/** Choosing how an objective scores fills in the tokens that such scoring needs. */

import { byId } from "../site/dom.js";
import { control } from "./numbers.js";

const ON_THE_MAT = ["enemy-half", "near-enemy-zone", "own-zone"];
/** @type {Record<string, {placing: string[], carried: boolean}>} */
const NEEDS = {
  carried: { placing: ON_THE_MAT, carried: true },
  "enemy-destroyed": { placing: ["own-unit"], carried: false },
  "own-survives": { placing: ["own-unit"], carried: false },
  "enemy-token-reached": { placing: [...ON_THE_MAT].reverse(), carried: false },
};

const form = /** @type {HTMLFormElement} */ (byId("objective"));
const [scoring, placing, tokens, carried, energy] = [
  ...["scoring", "placing", "tokens", "carried", "holds_energy"],
].map((name) => control(form, name));

function showParts() {
  const placed = placing.value !== "none";
  if (placed && !Number(tokens.value)) tokens.value = "1";
  carried.checked &&= placed;
  energy.checked &&= carried.checked;
  byId("token-parts").hidden = !placed;
  byId("energy-part").hidden = !carried.checked;
}

form.addEventListener("change", ({ target }) => {
  const needs = /** @type {HTMLInputElement} */ (target).name === "scoring" && NEEDS[scoring.value];
  if (needs) {
    if (!needs.placing.includes(placing.value)) placing.value = needs.placing[0];
    carried.checked = needs.carried;
  }
  showParts();
});
showParts();
