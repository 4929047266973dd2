/** A result in words: as the server has stored it, or as it will once a waiting slip arrives. */

import { gettext } from "../site/i18n.js";

/** @typedef {{score_a: number, score_b: number, ending: string, winner?: string}} Scores */

/**
 * The scores that a slip comes to, as in `tournaments.slips.settle`.
 * @param {Record<string, any>} slip As it is sent.
 * @returns {Scores}
 */
export function settled({ score_a = 0, score_b = 0, ending = "played", winner, kept = 0 }) {
  const score = (/** @type {string} */ side, /** @type {unknown} */ typed) =>
    Number(ending === "concession" && side !== winner ? kept : typed);
  return { score_a: score("a", score_a), score_b: score("b", score_b), ending, winner };
}

/**
 * @param {Scores} scores
 * @param {{a: string, b: string}} names
 */
export function inWords({ score_a, score_b, ending, winner }, { a, b }) {
  const [won, lost] = winner === "a" ? [a, b] : [b, a];
  if (ending === "absent") return `${a} – ${b}, ${gettext("Neither player came")}`;
  if (ending === "void") return `${a} – ${b}, ${gettext("Called off")}`;
  if (ending === "no-show") {
    return `${a} – ${b}, ${gettext("%(name)s did not come", { name: lost })}`;
  }
  const how = {
    time: gettext("Stopped at time"),
    draw: gettext("Drawn"),
    concession: gettext("%(name)s conceded", { name: lost }),
    destroyed: gettext("%(name)s's army was destroyed", { name: lost }),
  }[ending];
  const level = score_a === score_b && winner && (ending === "played" || ending === "time");
  const parts = [`${a} ${score_a}–${score_b} ${b}`, how];
  return [...parts, level && gettext("%(name)s won", { name: won })].filter(Boolean).join(", ");
}

/**
 * What the server holds after a write to a table: its result, or else one side's report.
 * @param {any} table The API's answer.
 * @param {string} [side]
 * @returns {string | undefined} Nothing, if the answer is not a table with scores.
 */
export function storedInWords(table, side) {
  const report = table?.reports?.find((/** @type {any} */ each) => each.side === side);
  const scores = table?.result ?? report;
  if (!scores || !table.a || !table.b) return undefined;
  const words = inWords(scores, { a: table.a.name, b: table.b.name });
  if (table.due_at) return words;
  return `${gettext("Table %(number)s", { number: table.number })}: ${words}`;
}
