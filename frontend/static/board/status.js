/** The scoreboard: players and scores either side of the round, the initiative and the runes. */

import { gettext } from "../site/i18n.js";
import { html, icon } from "./shapes.js";

/** @import { Status } from "./scene.js" */

/**
 * @param {HTMLElement} element
 * @param {Status} status
 * @param {string[]} names
 */
export function showStatus(element, status, names) {
  const drawn = JSON.stringify([status, names]);
  if (shown.get(element) === drawn) return;
  shown.set(element, drawn);
  const runes = status.runes.map(({ rune, name, count }) =>
    badge(rune, String(count), name, `rune-${rune}${count ? "" : " none"}`),
  );
  const middle = html(
    "div",
    "scoreboard-round",
    html("strong", "", status.heading),
    html("span", "", status.detail),
    html("span", "scoreboard-runes", ...runes),
  );
  element.classList.add("scoreboard");
  element.replaceChildren(player(status, names, 0), middle, player(status, names, 1));
}

/** @type {WeakMap<HTMLElement, string>} */
const shown = new WeakMap();

/** @param {string} name @param {string} text @param {string} meaning @param {string} [kind] */
function badge(name, text, meaning, kind = "") {
  const hidden = html("span", "visually-hidden", ` ${meaning} `);
  const element = html("span", `scoreboard-badge ${kind}`, icon(name), text, hidden);
  element.title = meaning;
  return element;
}

/** @param {Status} status @param {string[]} names @param {number} seat */
function player(status, names, seat) {
  const name = names[seat] || status.factions[seat];
  const details = html("span", "scoreboard-details");
  if (status.winner === seat) details.append(html("b", "", gettext("Winner")));
  else if (status.winner === null && status.round && status.first_player === seat) {
    details.append(badge("first", "", gettext("First player")));
  }
  const tokens = status.objective_tokens[seat];
  if (tokens) details.append(badge("objective", String(tokens), gettext("Objective tokens")));
  const faction = name === status.factions[seat] ? status.scored_in : status.factions[seat];
  details.append(html("span", "", faction));
  const score = html("strong", "scoreboard-score", String(status.scores[seat]));
  score.title = status.scored_in;
  const who = html("div", "scoreboard-who", html("bdi", "", name), details);
  return html("div", `scoreboard-player seat-${seat}`, score, who);
}
