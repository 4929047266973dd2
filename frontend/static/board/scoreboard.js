/** The scoreboard: players and scores either side of the round, the initiative and the runes. */

import { h, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { icon } from "./icons.js";

/**
 * @import { Status } from "./scene.js"
 * @typedef {(status: Status, names: string[]) => void} Update
 */

/** Built once, then only its words change. @type {WeakMap<HTMLElement, Update[]>} */
const built = new WeakMap();

/**
 * @param {HTMLElement} element
 * @param {Status} status
 * @param {string[]} names
 */
export function showStatus(element, status, names) {
  if (!built.has(element)) {
    element.classList.add("scoreboard");
    element.replaceChildren();
    built.set(element, [addPlayer(element, 0), addRound(element), addPlayer(element, 1)]);
  }
  for (const update of built.get(element) ?? []) update(status, names);
}

/** @param {string} name @param {string} meaning @param {string} [kind] */
function badge(name, meaning, kind = "") {
  const [count, hidden] = [h("span"), h("span.visually-hidden", ` ${meaning} `)];
  const element = h(`span.scoreboard-badge.${kind}`, { title: meaning }, icon(name), count, hidden);
  return { element, count };
}

/** @param {HTMLElement} scoreboard @returns {Update} */
function addRound(scoreboard) {
  const [heading, detail] = [h("strong"), h("span")];
  const row = h("span.scoreboard-runes");
  scoreboard.append(h(".scoreboard-round", heading, detail, row));
  /** @type {ReturnType<typeof badge>[]} */
  const badges = [];
  return (status) => {
    setText(heading, status.heading);
    setText(detail, status.detail);
    row.toggleAttribute("hidden", !status.runes.length);
    status.runes.forEach(({ rune, name, count }, index) => {
      if (!badges[index]) {
        badges[index] = badge(rune, name, `rune-${rune}`);
        row.append(badges[index].element);
      }
      setText(badges[index].count, String(count));
      badges[index].element.classList.toggle("none", !count);
    });
  };
}

/** @param {HTMLElement} scoreboard @param {number} seat @returns {Update} */
function addPlayer(scoreboard, seat) {
  const [score, name] = [h("strong.scoreboard-score"), h("bdi")];
  const [winner, faction] = [h("b", gettext("Winner")), h("span.scoreboard-faction")];
  const brief = h("span.scoreboard-faction.brief");
  const first = badge("first", gettext("First player")).element;
  const tokens = badge("objective", gettext("Objective tokens"));
  const details = h("span.scoreboard-details", winner, first, tokens.element, faction, brief);
  const who = h(".scoreboard-who", name, details);
  scoreboard.append(h(`.scoreboard-player.seat-${seat}`, score, who));
  return (status, names) => {
    const called = names[seat] || status.factions[seat];
    const leads = status.winner === null && status.round > 0 && status.first_player === seat;
    setText(name, called);
    setText(score, String(status.scores[seat]));
    setText(tokens.count, String(status.objective_tokens[seat]));
    const unnamed = called === status.factions[seat];
    setText(faction, unnamed ? status.scored_in : status.factions[seat]);
    setText(brief, unnamed ? status.scored_in : status.short_factions[seat]);
    if (score.title !== status.scored_in) score.title = status.scored_in;
    winner.toggleAttribute("hidden", status.winner !== seat);
    first.toggleAttribute("hidden", !leads);
    tokens.element.toggleAttribute("hidden", !status.objective_tokens[seat]);
  };
}
