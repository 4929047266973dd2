/**
 * Counting what is left of an army into its score. The server puts each choice's worth in the
 * page, so this only adds up, and works with no connection.
 */

/** @param {Element | null} field */
const worth = (field) => Number(field?.getAttribute("data-worth") ?? 0);

/**
 * @param {HTMLElement} tally
 * @returns {{total: number, objectives: number}}
 */
function addUp(tally) {
  const tokens = /** @type {HTMLInputElement} */ (tally.querySelector("[data-tokens]"));
  const objectives = Math.max(0, Number(tokens.value)) * Number(tally.dataset.token || 1);
  let total = objectives;
  for (const unit of tally.querySelectorAll(".tally-unit")) {
    const trays = unit.querySelector("[type=radio]:checked");
    const alive = trays?.getAttribute("value") !== "0";
    const upgrades = [...unit.querySelectorAll("[type=checkbox]:checked")].map(worth);
    const points = alive ? upgrades.reduce((sum, cost) => sum + cost, worth(trays)) : 0;
    unit.querySelector("output")?.replaceChildren(String(points));
    unit.toggleAttribute("data-destroyed", !alive);
    total += points;
  }
  tally.querySelector("[data-total]")?.replaceChildren(String(total));
  return { total, objectives };
}

/**
 * @param {HTMLElement} tally
 * @param {{keptOnly?: boolean}} [options] To leave a score that may have been mended by hand.
 */
function fillScore(tally, { keptOnly = false } = {}) {
  const fields = tally.closest("form")?.elements;
  const field = (/** @type {string} */ name) =>
    /** @type {HTMLInputElement} */ (fields?.namedItem(name));
  const { total, objectives } = addUp(tally);
  const side = tally.dataset.tally;
  if (!keptOnly) field(`score_${side}`).value = String(total);
  if (field("way").value === `concession:${side === "a" ? "b" : "a"}`) {
    field("kept").value = String(objectives);
  }
}

/** @param {HTMLDetailsElement} tally */
export function startTally(tally) {
  const tokens = /** @type {HTMLInputElement} */ (tally.querySelector("[data-tokens]"));
  const changed = () => tokens.dispatchEvent(new Event("input", { bubbles: true }));
  tally.addEventListener("input", () => fillScore(tally));
  tally.addEventListener("toggle", () => {
    const score = tally.closest("form")?.elements.namedItem(`score_${tally.dataset.tally}`);
    if (tally.open && score instanceof HTMLInputElement && !score.value) changed();
  });
  tally
    .closest("form")
    ?.querySelector("[name=way]")
    ?.addEventListener("input", () => {
      if (tally.open) fillScore(tally, { keptOnly: true });
    });
  for (const button of tally.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => {
      tokens.stepUp(Number(button.getAttribute("data-step")));
      changed();
    });
  }
  addUp(tally);
}
