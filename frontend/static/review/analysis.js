/** The analysis panel: the score and where it moved, luck, damage, and every attack. */

import { icon } from "../board/icons.js";
import { h } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { chart } from "./charts.js";
import { decimal, signed } from "./numbers.js";
import { jump, part, seatMark, whileShown } from "./panels.js";

/** @import { Player } from "./player.js" */

/** @param {string} title @param {...Node} children */
function section(title, ...children) {
  return h("section", h("h2", title), ...children);
}

/** @param {string} text */
function remark(text) {
  return h("p.small.muted", text);
}

/** @param {string[]} names @param {string[]} values */
function legend(names, values) {
  const keys = names.map((name, seat) =>
    h(`span.key.seat-${seat}`, h("bdi", name), h("b", values[seat])),
  );
  return h("p.legend", ...keys);
}

/** On the site, the ways on from a moment: what if, and a clip. @param {number} at */
function waysOn(at) {
  const template = /** @type {HTMLTemplateElement | null} */ (part("ways-on"));
  const ways = template ? [...document.importNode(template.content, true).children] : [];
  for (const link of ways.flatMap((way) => [...way.querySelectorAll("a")]))
    link.search = `at=${at}`;
  return ways;
}

/** @param {Player} player */
function turningPoints(player) {
  const { analysis, names, units } = player.film.about;
  const { scored_in: what } = player.moment.scene.status;
  const rows = analysis.turning_points.map(({ entry, round, seat, swing, unit }) => {
    const where = units[unit]
      ? `${gettext("Round %(round)d", { round })} · ${units[unit].name}`
      : gettext("End of round %(round)d", { round });
    const values = { player: names[seat], swing, what };
    const gain = gettext("Swing in %(what)s: %(swing)d to %(player)s", values);
    const words = h("span", h("b", where), h("span", gain));
    return h(".turning-point", jump(player, entry, seatMark(seat), words), ...waysOn(entry));
  });
  const none = remark(gettext("Nothing has moved the score yet."));
  return section(gettext("Where the score moved most"), ...(rows.length ? rows : [none]));
}

/** @param {string[]} headings @param {(Node | string)[][]} rows */
function table(headings, rows) {
  const head = h("tr", ...headings.map((text, i) => h(i ? "th.num" : "th", text)));
  const body = rows.map((row) => h("tr", ...row.map((c, i) => h(i ? "td.num" : "td", c))));
  return h("table.tally", h("thead", head), h("tbody", ...body));
}

/** @param {Player} player */
function damage(player) {
  const { analysis, units } = player.film.about;
  const most = Math.max(1, ...analysis.damage.flatMap(({ dealt, taken }) => [dealt, taken]));
  /** @param {number} wounds @param {string} kind */
  const meter = (wounds, kind) => {
    const element = h(`span.meter.${kind}`, String(wounds));
    element.style.setProperty("--share", `${(100 * wounds) / most}%`);
    return element;
  };
  const rows = analysis.damage.map(({ unit, dealt, taken }) => [
    h("span", seatMark(units[unit].seat), ` ${units[unit].name}`),
    meter(dealt, "dealt"),
    meter(taken, "taken"),
  ]);
  const headings = [gettext("Unit"), gettext("Dealt"), gettext("Taken")];
  return section(gettext("Wounds by unit"), table(headings, rows));
}

/** @param {Player} player */
function attacks(player) {
  const { analysis, units } = player.film.about;
  const rows = analysis.attacks.map((attack) => {
    const [attacker, defender] = [units[attack.attacker].name, units[attack.defender].name];
    const what = ` ${attacker} → ${defender}${attack.left_out.length ? " †" : ""}`;
    const link = jump(player, attack.last, seatMark(attack.seat), what);
    return [link, decimal(attack.mean), String(attack.rolled), String(attack.dealt)];
  });
  const headings = [gettext("Attack"), gettext("Expected"), gettext("Rolled"), gettext("Dealt")];
  const dagger = remark(gettext("† An ability or a figure upgrade is left out of the odds."));
  return section(gettext("Attacks, in wounds"), table(headings, rows), dagger);
}

/** @param {Player} player */
function keyMoments(player) {
  const { moments, undone } = player.film;
  const rows = moments.flatMap(({ at, highlights }) =>
    undone.has(at) ? [] : highlights.map((h) => jump(player, at, icon(h.kind), ` ${h.text}`)),
  );
  return rows.length ? [section(gettext("Key moments"), ...rows)] : [];
}

/** @param {Player} player */
export function addAnalysis(player) {
  /** @type {{ follow(): void }[]} */
  let charts = [];
  const build = () => {
    const { moments, about } = player.film;
    const { names, analysis } = about;
    const scores = [0, 1].map((seat) => moments.map(({ scene }) => scene.status.scores[seat]));
    const luck = [0, 1].map((seat) => {
      const own = analysis.attacks.filter((attack) => attack.seat === seat);
      return moments.map(({ at }) =>
        own.reduce((sum, a) => sum + (a.last <= at ? a.rolled - a.mean : 0), 0),
      );
    });
    const scoreChart = chart(player, scores, gettext("Each player's score, round by round"));
    const luckChart = chart(player, luck, gettext("Each player's luck, round by round"));
    charts = [scoreChart, luckChart];
    const finalScores = scores.map((line) => String(line.at(-1)));
    const rolled = analysis.attacks.length > 0;
    const method = gettext(
      "Wounds that the dice gave, less those expected with the best rerolls. Rerolling for surges instead counts as bad luck.",
    );
    const luckParts = rolled
      ? [legend(names, analysis.luck.map(signed)), luckChart.element, remark(method)]
      : [remark(gettext("No attack's dice have been recorded."))];
    part("analysis").replaceChildren(
      section(gettext("Score over time"), legend(names, finalScores), scoreChart.element),
      turningPoints(player),
      section(gettext("Luck in attacks"), ...luckParts),
      damage(player),
      ...(rolled ? [attacks(player)] : []),
      ...keyMoments(player),
    );
  };
  whileShown(player, part("analysis"), build, () => {
    for (const each of charts) each.follow();
  });
}
