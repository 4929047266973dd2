/** The desk's result form, which takes one slip after another from the keyboard alone. */

import { h, submit } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { outbox } from "./queued-writes.js";
import { inputIn, nameSides, refresh, setEnding } from "./slip.js";

/** @type {Record<string, string>} A letter in a player's score says what befell them. */
const ENDINGS = { c: "concession", n: "no-show", d: "destroyed", t: "time" };

/**
 * Point the desk's form at the table whose number is typed, as the page now knows that table.
 * @param {HTMLFormElement} form
 */
function aim(form) {
  const field = inputIn(form, "[data-table-number]");
  const number = field.value.trim();
  const row = document.querySelector(`tr[data-table="${CSS.escape(number)}"]`);
  const table = row instanceof HTMLElement ? row.dataset : {};
  const [a, b] = [...(row?.querySelectorAll("td > bdi") ?? [])].map((name) => name.textContent);
  const address = `${form.dataset.quick}${table.id}/`;
  const waiting = outbox.pending.some(({ url }) => url === `${address}result/`);
  let problem = "";
  if (number && !row) problem = gettext("This round has no table %(number)s.", { number });
  else if (row && (waiting || !("out" in table))) {
    problem = gettext("Table %(number)s has a result. Open the table to correct it.", { number });
  }
  field.setCustomValidity(problem);
  const ready = Boolean(row) && !problem;
  form.setAttribute("action", `${address}result/`);
  form.dataset.slip = ready ? `${address}preview/` : "";
  form.dataset.about = gettext("Table %(number)s", { number });
  inputIn(form, "[name=version]").value = table.version ?? "";
  nameSides(form, { a, b });
  const hint = gettext("Type a table's number and its two scores, with Enter after each.");
  inputIn(form, "[data-preview]").replaceChildren(h("span", ready ? "" : problem || hint));
}

/** The score in which this slip's last letter was typed. @type {HTMLInputElement?} */
let lettered = null;

/**
 * The same letter in the same score takes the ending back.
 * @param {HTMLFormElement} form
 * @param {HTMLInputElement} score
 * @param {string} ending
 */
function chooseEnding(form, score, ending) {
  const way = inputIn(form, "[name=way]");
  const winner = ending === "time" ? "" : score.name === "score_a" ? "b" : "a";
  const chosen = `${ending}:${winner}`;
  const inOther = lettered !== null && lettered !== score && way.value !== "played:";
  const clash = inOther && way.value !== chosen;
  way.setCustomValidity(clash ? gettext("Two endings were typed. Choose how it ended.") : "");
  lettered = score;
  setEnding(form, clash ? "" : way.value === chosen && !inOther ? "played:" : chosen);
  (score.disabled ? way : score).focus();
}

/** @param {HTMLFormElement} form */
function takeSlips(form) {
  const number = inputIn(form, "[data-table-number]");
  const fields = [number, inputIn(form, "[name=score_a]"), inputIn(form, "[name=score_b]")];
  const way = inputIn(form, "[name=way]");
  const forgetLetters = () => {
    lettered = null;
    way.setCustomValidity("");
  };
  form.dataset.reset = "";
  number.addEventListener("input", () => aim(form));
  form.addEventListener("keydown", (event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    const character = event.key?.length === 1 && !event.ctrlKey && !event.metaKey;
    const ending = character && ENDINGS[event.key.toLowerCase()];
    // After N the focus is on the list of endings, where any character would choose another.
    const score = field === way ? lettered : fields.indexOf(field) > 0 && field;
    if (score && (ending || (character && field === way && event.key !== " "))) {
      event.preventDefault();
      if (ending) chooseEnding(form, score, ending);
    }
    if (event.key !== "Enter" || field.matches("button")) return;
    event.preventDefault();
    const next = fields.includes(field) ? fields[fields.indexOf(field) + 1] : undefined;
    // A score may stay empty for now: a letter in the other one can make it needless.
    const passed = field !== number && field.validity.valueMissing;
    if (!next || next.disabled) submit(form);
    else if (passed || field.reportValidity()) {
      next.focus();
      next.select();
    }
  });
  way.addEventListener("input", forgetLetters);
  form.addEventListener("cleared", () => {
    forgetLetters();
    aim(form);
    refresh(form);
  });
  // A digit typed anywhere on the desk starts a slip.
  document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
    const busy = target instanceof Element && target.closest("input, select, textarea, dialog");
    if (/^\d$/.test(key) && !(busy || ctrlKey || metaKey || altKey)) number.focus();
  });
  document.addEventListener("htmx:afterSwap", () => {
    const done = number.value === "" && !document.querySelector("tr[data-out]");
    const inUse = form.contains(document.activeElement);
    form.hidden = done;
    if (done && inUse) document.getElementById("next-step")?.focus();
  });
  aim(form);
}

const form = document.querySelector("form[data-quick]");
if (form instanceof HTMLFormElement) takeSlips(form);
