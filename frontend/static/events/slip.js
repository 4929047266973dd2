/**
 * The result form: it asks only for what the ending needs, and shows points and margin before
 * saving.
 */

import { h } from "../site/dom.js";
import { RequestFailed, request } from "../site/http.js";
import { gettext } from "../site/i18n.js";
import { hasDraft } from "./drafts.js";
import { bodyOf, playerHeaders } from "./forms.js";
import { outbox } from "./queued-writes.js";
import { tableOfMoves } from "./rank-changes.js";
import { inWords, settled } from "./result-text.js";

const PREVIEW_DELAY_MS = 120;
const MOVES_SHOWN = 12;

/**
 * @param {HTMLFormElement} form
 * @param {string} selector
 */
export const inputIn = (form, selector) =>
  /** @type {HTMLInputElement} */ (form.querySelector(selector));

/** @param {HTMLFormElement} form */
function namesOf(form) {
  const [a, b] = ["a", "b"].map((side) => inputIn(form, `[data-name=${side}]`).textContent ?? "");
  return { a: a ?? "", b: b ?? "" };
}

/**
 * Put the players' names into a form that the server left blank.
 * @param {HTMLFormElement} form
 * @param {Record<string, string | null | undefined>} names By side.
 */
export function nameSides(form, names) {
  for (const name of form.querySelectorAll("[data-name]")) {
    name.textContent = names[name.getAttribute("data-name") ?? ""] ?? gettext("Score");
  }
  for (const option of form.querySelectorAll("[data-words]")) {
    const words = option.getAttribute("data-words") ?? "";
    option.textContent = words.replace(/\{([ab])\}/, (_, side) => names[side] ?? "…");
  }
}

/**
 * The score field of whoever conceded.
 * @param {HTMLFormElement} form
 */
function concedersScore(form) {
  const [ending, winner] = inputIn(form, "[name=way]").value.split(":");
  return ending === "concession"
    ? inputIn(form, `[name=score_${winner === "a" ? "b" : "a"}]`)
    : null;
}

/**
 * Forms in which the conceder's score is their objective points, and not what was on the table.
 * @type {WeakSet<HTMLFormElement>}
 */
const keptIsScore = new WeakSet();

/**
 * Choose an ending by its letter. The number typed beside a C is what the conceder keeps.
 * @param {HTMLFormElement} form
 * @param {string} way
 */
export function setEnding(form, way) {
  inputIn(form, "[name=way]").value = way;
  inputIn(form, "[name=kept]").value = concedersScore(form)?.value ?? "";
  keptIsScore.add(form);
  refresh(form);
}

/** @param {HTMLFormElement} form */
function noteWhetherKeptIsScore(form) {
  const { value } = inputIn(form, "[name=kept]");
  if (value && value === concedersScore(form)?.value) keptIsScore.add(form);
  else keptIsScore.delete(form);
}

/**
 * @param {HTMLFormElement} form
 * @param {EventTarget?} changed
 */
function followKept(form, changed) {
  const [kept, score] = [inputIn(form, "[name=kept]"), concedersScore(form)];
  if (changed === inputIn(form, "[name=way]")) {
    kept.value = "";
    keptIsScore.delete(form);
  } else if (score && changed === score && keptIsScore.has(form)) kept.value = score.value;
  else if (changed === kept || kept.value !== score?.value) noteWhetherKeptIsScore(form);
}

/** @param {HTMLFormElement} form */
function askWhatIsNeeded(form) {
  const way = inputIn(form, "[name=way]");
  const [ending = "", winner] = way.value.split(":");
  const [a, b] = [inputIn(form, "[name=score_a]"), inputIn(form, "[name=score_b]")];
  const unplayed = ["no-show", "absent", "void"].includes(ending);
  const scored = a.value.trim() !== "" && b.value.trim() !== "";
  const level = scored && Number(a.value) === Number(b.value);
  const needed = {
    winner: !winner && !unplayed && ending !== "draw" && level,
    kept: ending === "concession",
    drop: unplayed,
  };
  for (const [name, shown] of Object.entries(needed)) {
    form.querySelector(`[data-needed=${name}]`)?.toggleAttribute("hidden", !shown);
  }
  inputIn(form, "[name=winner]").required = needed.winner;
  a.disabled = b.disabled = unplayed;
  a.required = !(needed.kept && winner === "b");
  b.required = !(needed.kept && winner === "a");
  // A conceder's score does not count, so it is never dropped without asking what does.
  const kept = inputIn(form, "[name=kept]");
  kept.required = Number(concedersScore(form)?.value) > 0;
  kept.placeholder = kept.required ? "" : "0";
  kept.disabled = !needed.kept;
  form.dataset.summary = inWords(settled(bodyOf(form)), namesOf(form));
}

/**
 * @param {HTMLFormElement} form
 * @param {any} preview The API's.
 */
function describe(form, { outcome, if_scored_instead: instead, moves }) {
  const names = namesOf(form);
  const lines = /** @type {const} */ (["a", "b"]).map((side) => {
    const values = {
      name: names[side],
      points: outcome[`points_${side}`],
      margin: outcome[`margin_${side}`],
    };
    return outcome.winner === side
      ? h("strong", gettext("%(name)s wins: %(points)s TP, margin %(margin)s", values))
      : h("span", gettext("%(name)s: %(points)s TP", values));
  });
  if (outcome.winner === "b") lines.reverse();
  if (instead && inputIn(form, "[name=kept]").value !== concedersScore(form)?.value) {
    const values = { ...names, first: instead.points_a, second: instead.points_b };
    const words = gettext(
      "Agreeing to stop and score would give %(a)s %(first)s TP and %(b)s %(second)s.",
      values,
    );
    lines.push(h("p", words));
  }
  if (moves.length) lines.push(tableOfMoves(moves, MOVES_SHOWN));
  return lines;
}

let asked = 0;

/** @param {HTMLFormElement} form */
async function preview(form) {
  const turn = ++asked;
  const box = inputIn(form, "[data-preview]");
  const body = bodyOf(form);
  const missing = [...form.querySelectorAll("[name^=score_], [name=winner], [name=way]")].some(
    (field) => field.matches(":invalid"),
  );
  if (!form.dataset.slip || form.closest("dialog:not([open])")) return;
  if (missing) return box.replaceChildren();
  await new Promise((resolve) => setTimeout(resolve, PREVIEW_DELAY_MS));
  if (turn !== asked) return;
  let lines;
  try {
    lines = describe(form, await request(form.dataset.slip, { body, headers: playerHeaders() }));
  } catch (error) {
    if (!(error instanceof RequestFailed)) throw error;
    const offline = gettext(
      "The points will show when the connection is back. You can still send it.",
    );
    lines = [h("span", error.retriable ? offline : error.message)];
  }
  if (turn === asked) box.replaceChildren(...lines);
}

/** @param {HTMLFormElement} form */
export function refresh(form) {
  askWhatIsNeeded(form);
  preview(form);
}

/** @param {HTMLFormElement} form */
function reverse(form) {
  const [a, b] = [inputIn(form, "[name=score_a]"), inputIn(form, "[name=score_b]")];
  [a.value, b.value] = [b.value, a.value];
  const way = inputIn(form, "[name=way]");
  way.value = way.value.replace(/:([ab])$/, (_, side) => (side === "a" ? ":b" : ":a"));
  inputIn(form, "[name=winner]:not(:checked)").checked = true;
  inputIn(form, "[name=reason]").value ||= gettext("Entered backwards");
  form.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * A slip that waits to be sent is what this table will have, so its form shows that.
 * @param {HTMLFormElement} form
 */
function fillFromWaiting(form) {
  const slip = outbox.pending.filter(({ url }) => url === form.getAttribute("action")).pop();
  if (!slip || slip.side !== form.dataset.side || hasDraft(form)) return;
  const { ending, winner = "" } = slip.body;
  const way = `${ending}:${ending === "played" || ending === "time" ? "" : winner}`;
  /** @type {Record<string, unknown>} */
  const values = { ...slip.body, way };
  for (const field of form.querySelectorAll("input[name], select[name]")) {
    const input = /** @type {HTMLInputElement} */ (field);
    const value = values[input.name];
    if (input.type === "hidden" || input.name.startsWith("_")) continue;
    if (input.type === "radio") input.checked = input.value === value;
    else if (input.type === "checkbox") input.checked = Boolean(value);
    else input.value = String(value ?? "");
  }
}

/** @param {HTMLFormElement} form */
export function startSlip(form) {
  fillFromWaiting(form);
  noteWhetherKeptIsScore(form);
  form.addEventListener("input", ({ target }) => followKept(form, target), { capture: true });
  form.addEventListener("input", () => refresh(form));
  form.querySelector("[data-reverse]")?.addEventListener("click", () => reverse(form));
  refresh(form);
}

document.addEventListener("live:fresh", () => {
  for (const form of document.forms) if ("slip" in form.dataset) refresh(form);
});
