/** Whose place a correction would move: for one table's form, and for a round entered backwards. */

import { RequestFailed, request } from "../site/http.js";
import { gettext } from "../site/i18n.js";
import { bodyOf } from "./forms.js";

/** @typedef {{player: string, rank: number, tp: number}} Standing */

/**
 * @param {string} tag
 * @param {string} text
 */
export const element = (tag, text) =>
  Object.assign(document.createElement(tag), { textContent: text });

/**
 * @param {number} before
 * @param {number} after
 * @param {boolean} better
 */
function change(before, after, better) {
  const cell = element("td", before === after ? `${after}` : `${before} → ${after}`);
  cell.className = `num nowrap ${before === after ? "" : better ? "up" : "down"}`;
  return cell;
}

/**
 * @param {{before: Standing, after: Standing}[]} moves
 * @param {number} most
 */
export function tableOfMoves(moves, most) {
  const table = Object.assign(document.createElement("table"), { className: "moves" });
  const heads = [gettext("Player"), gettext("Place"), gettext("TP")].map((words, column) =>
    Object.assign(element("th", words), { scope: "col", className: column ? "num" : "" }),
  );
  table
    .createTHead()
    .insertRow()
    .append(...heads);
  const body = table.createTBody();
  for (const { before, after } of moves.slice(0, most)) {
    const name = document.createElement("td");
    name.append(element("bdi", after.player));
    const place = change(before.rank, after.rank, after.rank < before.rank);
    body.insertRow().append(name, place, change(before.tp, after.tp, after.tp > before.tp));
  }
  if (moves.length > most) {
    const more = gettext("and %(count)s more", { count: moves.length - most });
    body.insertRow().append(Object.assign(element("td", more), { colSpan: 3 }));
  }
  return table;
}

const REVERSALS_SHOWN = 64;
let asked = 0;

/** @param {HTMLFormElement} form */
async function previewReversal(form) {
  const turn = ++asked;
  const box = /** @type {HTMLElement} */ (form.querySelector("[data-preview]"));
  const { numbers } = bodyOf(form);
  let shown = element("p", gettext("Tick the tables that were entered backwards."));
  box.ariaBusy = "true";
  try {
    if (numbers.length) {
      const { moves } = await request(form.dataset.moves ?? "", { body: { numbers } });
      shown = moves.length
        ? tableOfMoves(moves, REVERSALS_SHOWN)
        : element("p", gettext("Nobody's place or points would change."));
    }
  } catch (error) {
    if (!(error instanceof RequestFailed)) throw error;
    shown = element("p", error.message);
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
