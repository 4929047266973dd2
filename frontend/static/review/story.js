/** The game in words: what is happening now, and the whole log. */

import { narrationElement } from "../board/narration.js";
import { h, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { Store } from "../site/storage.js";
import { oddsCard } from "./odds.js";
import { jump, part, whileShown } from "./panels.js";

/**
 * @import { NarrationLine } from "../board/narration.js"
 * @import { Player } from "./player.js"
 */

const LINE_PIXELS = 30; // a line with its pictures, or one that wraps, takes more
const ODDS_LINES = 5;

/** @param {NarrationLine} line @param {string} rulesUrl */
function linkedLine(line, rulesUrl) {
  const element = narrationElement(line);
  if (rulesUrl && line.rule) {
    const link = h("a.narration-rule", { href: `${rulesUrl}#${line.rule}` }, line.rule);
    element.querySelector(".narration-rule")?.replaceWith(link);
  }
  return element;
}

/** Few readers want each line's rule, so it is theirs to ask for, once. */
export function offerRuleNumbers() {
  const store = new Store("review:");
  const box = /** @type {HTMLInputElement} */ (part("rule-numbers"));
  const show = () => part("viewer").classList.toggle("citing", box.checked);
  box.checked = Boolean(store.get("rule-numbers"));
  box.addEventListener("change", () => {
    store.set("rule-numbers", box.checked);
    show();
  });
  show();
}

/** Within one step, a unit need not be named on every line. @param {NarrationLine[]} lines */
function withoutRepeatedNames(lines) {
  const subject = (/** @type {NarrationLine | undefined} */ line) =>
    line?.units && line.text.includes(": ") ? line.text.split(": ")[0] : "";
  return lines.map((line, index) => {
    const name = subject(line);
    if (!name || name !== subject(lines[index - 1])) return line;
    const rest = line.text.slice(name.length + 2);
    return { ...line, seat: undefined, text: rest[0].toUpperCase() + rest.slice(1) };
  });
}

/** The activation so far, with the odds of its attack. @param {Player} player @param {string} rulesUrl */
export function addNow(player, rulesUrl) {
  const [panel, story, spoken] = [part("now"), part("story"), part("spoken")];
  let room = Infinity;
  new ResizeObserver(([{ contentRect }]) => {
    room = contentRect.height / LINE_PIXELS;
  }).observe(panel);
  /** @param {number} lines how many to show, at least; any before them wait behind a button */
  const tell = (lines) => {
    const { film, at } = player;
    const moments = film.leadingUpTo(at).filter((moment) => moment.lines.length);
    const latest = moments.at(-1);
    const blocks = [];
    for (let left = lines; left > 0 && moments.length; ) {
      const [moment] = moments.splice(-1);
      const told = withoutRepeatedNames(moment.lines).map((line) => linkedLine(line, rulesUrl));
      const attacks = film.about.analysis.attacks.filter(
        ({ first, last }) => first <= at && Math.min(last, latest?.at ?? at) === moment.at,
      );
      const odds = attacks.map((attack) => oddsCard(attack, at >= attack.last));
      blocks.unshift(h(moment === latest ? ".passage.latest" : ".passage", ...told, ...odds));
      left -= told.length + ODDS_LINES * odds.length;
    }
    if (moments.length) blocks.unshift(earlier);
    if (film.undone.has(at)) blocks.push(h(".narration.override", gettext("Later undone.")));
    story.replaceChildren(...blocks);
  };
  const tellAll = () => {
    tell(Infinity);
    panel.focus();
  };
  const earlier = h(
    "button.jump.earlier",
    { type: "button", click: tellAll },
    gettext("Earlier steps…"),
  );
  const follow = () => {
    tell(room || Infinity);
    const current = /** @type {HTMLElement | null} */ (story.querySelector(".latest"));
    // After the seek's other changes, so that the page is laid out once.
    queueMicrotask(() => {
      if (!current?.isConnected) return;
      const below = current.offsetTop + current.offsetHeight + 8 - panel.clientHeight;
      const above = part("pinned").childElementCount || part("likely")?.hidden === false;
      panel.scrollTop = above ? 0 : Math.min(current.offsetTop, below);
    });
  };
  whileShown(player, panel, () => {}, follow);
  // Notes arrive after the game, and stand above words that have been scrolled to.
  player.on("notes", () => {
    if (player.noted.has(player.at)) panel.scrollTop = 0;
  });
  player.on("seek", () => {
    if (!player.playing) setText(spoken, player.moment.lines.map((l) => l.text).join(" "));
  });
}

/** @param {Player} player */
export function addLog(player) {
  const panel = part("log");
  /** The latest row at each entry. @type {(HTMLElement | undefined)[]} */
  let rows = [];
  /** @type {HTMLElement | undefined} */
  let current;
  const build = () => {
    const { film } = player;
    const groups = [];
    rows = [];
    for (const { at, opened, lines } of film.moments) {
      rows[at] = rows[at - 1];
      if (!lines.length) continue;
      if (opened === at || !groups.length) groups.push(h(".log-group"));
      const row = jump(player, at, ...withoutRepeatedNames(lines).map(narrationElement));
      row.tabIndex = -1;
      row.classList.toggle("undone", film.undone.has(at));
      rows[at] = row;
      groups[groups.length - 1].append(row);
    }
    panel.replaceChildren(...groups);
  };
  const follow = () => {
    current?.removeAttribute("aria-current");
    const row = rows[player.at];
    row?.setAttribute("aria-current", "step");
    current = row;
    queueMicrotask(() => {
      if (row !== current || !row) return;
      const [shown, view] = [row.getBoundingClientRect(), panel.getBoundingClientRect()];
      if (shown.top < view.top || shown.bottom > view.bottom - 24) {
        panel.scrollTop += shown.top - view.top - view.height / 4;
      }
    });
  };
  whileShown(player, panel, build, follow);
}
