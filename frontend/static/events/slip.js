/**
 * The result form: it asks only for what the ending needs, and shows points and margin before
 * saving. At the desk (`data-quick`) it takes one slip after another from the keyboard.
 */

import { RequestFailed, request } from "../site/http.js";
import { gettext } from "../site/i18n.js";
import { bodyOf, playerHeaders } from "./forms.js";
import { letters } from "./outbox.js";

const PREVIEW_DELAY_MS = 120;
const MOVES_SHOWN = 12;

/**
 * @param {HTMLFormElement} form
 * @param {string} selector
 */
const part = (form, selector) => /** @type {HTMLInputElement} */ (form.querySelector(selector));

/**
 * @param {string} tag
 * @param {string} text
 */
const element = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

/** @param {HTMLFormElement} form */
function namesOf(form) {
  const [a, b] = ["a", "b"].map((side) => part(form, `[data-name=${side}]`).textContent ?? "");
  return { a: a ?? "", b: b ?? "" };
}

/** @param {HTMLFormElement} form */
function askWhatIsNeeded(form) {
  const way = part(form, "[name=way]");
  const [ending = "", winner] = way.value.split(":");
  const [a, b] = [part(form, "[name=score_a]"), part(form, "[name=score_b]")];
  const unplayed = ending === "no-show" || ending === "absent";
  const scored = a.value.trim() !== "" && b.value.trim() !== "";
  const needed = {
    winner: !winner && !unplayed && scored && Number(a.value) === Number(b.value),
    kept: ending === "concession",
    drop: unplayed,
  };
  for (const [name, shown] of Object.entries(needed)) {
    form.querySelector(`[data-needed=${name}]`)?.toggleAttribute("hidden", !shown);
  }
  part(form, "[name=winner]").required = needed.winner;
  a.disabled = b.disabled = unplayed;
  a.required = !(needed.kept && winner === "b");
  b.required = !(needed.kept && winner === "a");

  const names = namesOf(form);
  const scores = unplayed ? "" : `${names.a} ${a.value}–${b.value} ${names.b}`;
  const how = ending === "played" ? "" : part(form, "[name=way] :checked").textContent;
  form.dataset.typed = [scores, how].filter(Boolean).join(", ");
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
      ? element("strong", gettext("%(name)s wins: %(points)s TP, margin %(margin)s", values))
      : element("span", gettext("%(name)s: %(points)s TP", values));
  });
  if (outcome.winner === "b") lines.reverse();
  if (instead) {
    const values = { ...names, first: instead.points_a, second: instead.points_b };
    const words = gettext(
      "Agreeing to stop and score would give %(a)s %(first)s TP and %(b)s %(second)s.",
      values,
    );
    lines.push(element("p", words));
  }
  if (moves.length) {
    const list = document.createElement("ul");
    for (const { before, after } of moves.slice(0, MOVES_SHOWN)) {
      const values = { name: after.player, was: before.rank, now: after.rank };
      const points = { before: before.tp, after: after.tp };
      const words = gettext("%(name)s: place %(was)s → %(now)s", values);
      const more = before.tp === after.tp ? "" : gettext(", %(before)s → %(after)s TP", points);
      list.append(element("li", words + more));
    }
    if (moves.length > MOVES_SHOWN) list.append(element("li", `+${moves.length - MOVES_SHOWN}`));
    lines.push(list);
  }
  return lines;
}

let asked = 0;

/** @param {HTMLFormElement} form */
async function preview(form) {
  const turn = ++asked;
  const box = part(form, "[data-preview]");
  const body = bodyOf(form);
  const missing = [...form.querySelectorAll("[name^=score_], [name=winner]")].some((field) =>
    field.matches(":invalid"),
  );
  if (!form.dataset.slip) return;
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
    lines = [element("span", error.retriable ? offline : error.message)];
  }
  if (turn === asked) box.replaceChildren(...lines);
}

/** @param {HTMLFormElement} form */
function refresh(form) {
  askWhatIsNeeded(form);
  preview(form);
}

/**
 * Point the desk's form at the table whose number is typed, as the page now knows that table.
 * @param {HTMLFormElement} form
 */
function aim(form) {
  const field = part(form, "[data-table-number]");
  const number = field.value.trim();
  const row = document.querySelector(`tr[data-table="${CSS.escape(number)}"]`);
  const table = row instanceof HTMLElement ? row.dataset : {};
  const address = `${form.dataset.quick}${table.id}/`;
  const waiting = letters().some(({ url, refusal }) => url === `${address}result/` && !refusal);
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
  part(form, "[name=version]").value = table.version ?? "";
  for (const name of form.querySelectorAll("[data-name]")) {
    name.textContent = table[name.getAttribute("data-name") ?? ""] ?? gettext("Score");
  }
  for (const option of form.querySelectorAll("[data-words]")) {
    const words = option.getAttribute("data-words") ?? "";
    option.textContent = words.replace(/\{([ab])\}/, (_, side) => table[side] ?? "…");
  }
  const hint = gettext("Type a table's number and its two scores, with Enter after each.");
  part(form, "[data-preview]").replaceChildren(element("span", ready ? "" : problem || hint));
}

/** @param {HTMLFormElement} form */
function takeSlipsByKeyboard(form) {
  form.dataset.reset = "";
  form.addEventListener("keydown", (event) => {
    const order = ["[data-table-number]", "[name=score_a]", "[name=score_b]"];
    const fields = order.map((selector) => part(form, selector));
    const field = /** @type {HTMLInputElement} */ (event.target);
    if (event.key !== "Enter" || field.matches("button")) return;
    event.preventDefault();
    const next = fields.includes(field) ? fields[fields.indexOf(field) + 1] : undefined;
    if (next && !next.disabled) {
      if (field.reportValidity()) next.focus();
    } else form.requestSubmit();
  });
  form.addEventListener("cleared", () => restart(form));
  document.addEventListener("htmx:afterSwap", () => {
    const typing = part(form, "[data-table-number]").value !== "";
    form.hidden = !typing && !document.querySelector("tr[data-out]");
  });
  aim(form);
}

/** @param {HTMLFormElement} form */
function restart(form) {
  aim(form);
  refresh(form);
}

/** @param {HTMLFormElement} form */
function reverse(form) {
  const [a, b] = [part(form, "[name=score_a]"), part(form, "[name=score_b]")];
  [a.value, b.value] = [b.value, a.value];
  const way = part(form, "[name=way]");
  way.value = way.value.replace(/:([ab])$/, (_, side) => (side === "a" ? ":b" : ":a"));
  part(form, "[name=winner]:not(:checked)").checked = true;
  part(form, "[name=reason]").value ||= gettext("Entered backwards");
  a.dispatchEvent(new Event("input", { bubbles: true }));
}

for (const form of document.forms) {
  if (!("slip" in form.dataset)) continue;
  if (form.dataset.quick) takeSlipsByKeyboard(form);
  form.addEventListener("input", ({ target }) => {
    if (target instanceof Element && target.matches("[data-table-number]")) aim(form);
    refresh(form);
  });
  form.querySelector("[data-reverse]")?.addEventListener("click", () => reverse(form));
  document.addEventListener("live:fresh", () => refresh(form));
  refresh(form);
}
