/** Whose place a correction would move: for one table's form, and for a round entered backwards. */

import { h } from "../site/dom.js";
import { RequestFailed, request } from "../site/http.js";
import { gettext } from "../site/i18n.js";
import { bodyOf } from "./forms.js";

/** @typedef {{player: string, rank: number, tp: number}} Standing */

/**
 * @param {number} before
 * @param {number} after
 * @param {boolean} better
 */
function change(before, after, better) {
  if (before === after) return h("td.num.nowrap", `${after}`);
  return h(`td.num.nowrap.${better ? "up" : "down"}`, `${before} → ${after}`);
}

/**
 * @param {{before: Standing, after: Standing}[]} moves
 * @param {number} most
 */
export function tableOfMoves(moves, most) {
  const heads = [gettext("Player"), gettext("Place"), gettext("TP")].map((words, column) =>
    h(column ? "th.num" : "th", { scope: "col" }, words),
  );
  const rows = moves.slice(0, most).map(({ before, after }) => {
    const place = change(before.rank, after.rank, after.rank < before.rank);
    const points = change(before.tp, after.tp, after.tp > before.tp);
    return h("tr", h("td", h("bdi", after.player)), place, points);
  });
  const count = moves.length - most;
  if (count > 0)
    rows.push(h("tr", h("td", { colspan: 3 }, gettext("and %(count)s more", { count }))));
  return h("table.moves", h("thead", h("tr", heads)), h("tbody", rows));
}

const REVERSALS_SHOWN = 64;
let asked = 0;

/** @param {HTMLFormElement} form */
async function previewReversal(form) {
  const turn = ++asked;
  const box = /** @type {HTMLElement} */ (form.querySelector("[data-preview]"));
  const { numbers } = bodyOf(form);
  let shown = h("p", gettext("Tick the tables that were entered backwards."));
  box.ariaBusy = "true";
  try {
    if (numbers.length) {
      const { moves } = await request(form.dataset.moves ?? "", { body: { numbers } });
      shown = moves.length
        ? tableOfMoves(moves, REVERSALS_SHOWN)
        : h("p", gettext("Nobody's place or points would change."));
    }
  } catch (error) {
    if (!(error instanceof RequestFailed)) throw error;
    shown = h("p", error.message);
  }
  if (turn !== asked) return;
  box.replaceChildren(shown);
  box.ariaBusy = "false";
}

for (const form of document.forms) {
  if (!form.dataset.moves) continue;
  form.addEventListener("change", () => previewReversal(form));
  form.addEventListener("click", ({ target }) => {
    const tick = target instanceof HTMLElement && target.dataset.tick;
    if (!tick) return;
    for (const box of form.querySelectorAll("input[data-list]")) {
      /** @type {HTMLInputElement} */ (box).checked = tick === "all";
    }
    previewReversal(form);
  });
  document.addEventListener("live:fresh", () => previewReversal(form));
  previewReversal(form);
}
