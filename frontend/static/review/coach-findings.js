/** The parts of the coach's panel that only show: luck, wasted orders and the reader's branches. */

import { h } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { percent } from "./numbers.js";
import { jump, seatMark } from "./panels.js";

/**
 * @import { Player } from "./player.js"
 * @typedef {{ kind: string, seat: number, round: number | null, entry: number | null,
 *   text: string }} Waste
 * @typedef {{ url: string, start: string, state: string }} Branch
 */

const LEAST = 0.005; // less would show as 0%

/** @param {Player} player @param {[string, number][]} rows seat 0's gains @param {string} verdict */
export function luckSection(player, rows, verdict) {
  const { names } = player.film.about;
  const most = Math.max(0.25, ...rows.map(([, change]) => Math.abs(change)));
  const row = (/** @type {[string, number]} */ [name, change]) => {
    const cells = [0, 1].map((seat) => {
      const gain = seat ? -change : change;
      const bar = h(`span.luck-bar.seat-${seat}`, gain >= LEAST ? `+${percent(gain)}` : "–");
      bar.style.setProperty("--share", `${gain >= LEAST ? (100 * gain) / most : 0}%`);
      return h("td", bar);
    });
    return h("tr", h("th", { scope: "row" }, name), cells);
  };
  const head = names.map((name, seat) => h("th", seatMark(seat), " ", h("bdi", name)));
  return h(
    "section",
    h("h2", gettext("Luck and play")),
    verdict && h("p", verdict),
    h("table.tally.luck", h("thead", h("tr", h("td"), head)), h("tbody", rows.map(row))),
    h(
      "p.small.muted",
      gettext("What each added to a player's chance to win, over the whole game."),
    ),
  );
}

/** @param {Player} player @param {Waste[]} wasted @param {Record<string, string>} kinds */
export function wasteSection(player, wasted, kinds) {
  const { names } = player.film.about;
  const row = (/** @type {Waste} */ { seat, round, entry, text }) => {
    const when = round ? `${gettext("Round %(round)d", { round })} · ` : "";
    const words = [seatMark(seat), ` ${when}${text}`];
    return entry ? jump(player, entry, ...words) : h("p", words);
  };
  const groups = Object.entries(kinds).map(([kind, name]) => {
    const own = wasted.filter((waste) => waste.kind === kind);
    const counts = names.map((title, seat) =>
      h(
        "span.waste-count",
        { title },
        seatMark(seat),
        h("span.visually-hidden", title),
        ` ${own.filter((waste) => waste.seat === seat).length}`,
      ),
    );
    return h("details.waste", h("summary", h("span", name), counts), own.map(row));
  });
  const none = h("p.muted", gettext("None is on record."));
  return h("section", h("h2", gettext("Wasted orders")), groups.length ? groups : none);
}

/** @param {Branch[]} branches */
export function branchSection(branches) {
  const rows = branches.map(({ url, start, state }) =>
    h("a.branch-row", { href: url }, h("span", start), h("bdi.muted", state)),
  );
  return rows.length > 0 && h("section", h("h2", gettext("Your branches")), rows);
}
