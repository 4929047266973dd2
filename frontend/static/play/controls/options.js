/** How an option looks. Its fields say what it stands for, whatever the kind of decision. */

import { icon } from "../../board/icons.js";
import { button, h } from "../../site/dom.js";
import { gettext } from "../../site/i18n.js";
import { capital } from "../../site/text.js";
import { die, energyToken, manualBadge, moraleIcons, picture } from "../game-components.js";

/** @import {PlayPage} from "../play-page.js" */
/** @import {Decision, Option} from "../types.js" */

/**
 * The die or energy token that is all there is to an option, if it is one.
 * @param {PlayPage} page
 * @param {Option} option
 */
export function component({ reference }, option) {
  if (option.die) return die(reference, ...option.die);
  const isEnergy =
    !option.card && reference.energy.some((faces) => faces.includes(option.detail ?? ""));
  return isEnergy ? energyToken(reference, option.detail ?? "") : null;
}

/**
 * @param {PlayPage} page
 * @param {Option} option
 * @param {Option} [above] What the option above has explained is not repeated.
 */
export function optionContent(page, option, above) {
  const card = page.reference.cards[option.card?.split("#")[0] ?? ""];
  const unit = page.screen.units[option.unit ?? ""];
  const named = unit && option.label.includes(unit.name);
  const hint = option.hint ?? (option.tray || named ? "" : card?.text.join(" "));
  const repeats = option.hint !== undefined && option.hint === above?.hint;
  return [
    component(page, option),
    option.token && icon(option.token),
    option.card && picture(option.card),
    h(
      "span.option-text",
      h(
        named ? "span.unit-label" : "span",
        { "data-seat": named && unit.seat },
        capital(option.label),
        option.card && moraleIcons(page.reference, option.card),
        card?.manual && [" ", manualBadge()],
      ),
      unit &&
        card &&
        !named &&
        !option.tray &&
        unit.id !== page.screen.active &&
        h("small", unit.name),
      option.pose && unit && !named && h("small", collides(unit.name)),
      option.pose && option.terrain && h("small", collides(terrainName(page, option.terrain))),
      !repeats && hint && h("small", hint),
      !unit && card && doubtsOf(card),
    ),
  ];
}

/**
 * One line, so that several cards fit a phone.
 * @param {import("../types.js").Card} card
 */
function doubtsOf({ doubts }) {
  const text =
    doubts.length > 1 ? gettext("Several values are stand-ins or unverified") : doubts[0];
  return text && h("small.doubt", { title: doubts.join(". ") }, text);
}

/** @param {string} what */
function collides(what) {
  return gettext("Collides with %(what)s", { what });
}

/**
 * @param {PlayPage} page
 * @param {string} piece
 */
export function terrainName(page, piece) {
  return page.reference.cards[page.ahead.screen.terrain[piece]?.card]?.name ?? "";
}

/**
 * The trays of one unit from above, front edge up, with those on offer as buttons.
 * @param {PlayPage} page
 * @param {Option[]} options All with a tray of the same unit.
 * @param {(option: Option) => Record<string, any>} attributesOf
 * @param {(option: Option) => void} pick
 */
export function formation(page, options, attributesOf, pick) {
  const unit = page.screen.units[options[0].unit ?? ""];
  // An option may also be the place for a new tray.
  const places = options.flatMap(({ tray }) =>
    tray && !unit.trays.some(([file, rank]) => file === tray[0] && rank === tray[1])
      ? [[...tray, 0]]
      : [],
  );
  const cells = [...unit.trays, ...places];
  const [left, front] = [0, 1].map((axis) => Math.min(...cells.map((cell) => cell[axis])));
  const trays = cells.map(([file, rank, figures]) => {
    const option = options.find(({ tray }) => tray?.[0] === file && tray[1] === rank);
    const pips = Array.from({ length: figures }, () => h("i"));
    const tray = option
      ? button(".tray", pips, () => pick(option), {
          "aria-label": option.label,
          ...attributesOf(option),
        })
      : h("span.tray", pips);
    tray.style.gridArea = `${rank - front + 1} / ${file - left + 1}`;
    return tray;
  });
  return h(
    ".tray-picker",
    { "data-seat": unit.seat },
    h("span.small.muted", gettext("Tap a tray. The front is at the top.")),
    h(".trays", trays),
  );
}

/**
 * The options that are simply trays of one unit, which are picked on a plan of it.
 * @param {Option[]} options
 */
export function plainTrays(options) {
  const trays = options.filter((o) => o.tray && o.unit && !(o.card || o.pose || o.minor));
  const cells = new Set(trays.map((o) => String(o.tray)));
  return cells.size === trays.length && trays.every((o) => o.unit === trays[0].unit) ? trays : [];
}

/**
 * Mark on the board what the options stand for.
 * @param {PlayPage} page
 * @param {Option[]} options
 */
export function highlight(page, options) {
  const standing = options.filter((option) => !option.pose);
  page.board.highlight(
    standing.filter((o) => !o.tray).flatMap((o) => o.unit || o.terrain || []),
    standing.flatMap(({ unit, tray }) => (unit && tray ? [{ unit, tray }] : [])),
  );
}

/**
 * The one option that a tap on the board means.
 * @param {Option[]} options
 * @param {import("../types.js").Tap} tap
 */
export function tappedOption(options, tap) {
  if (tap.ghost) return options.find((option) => option.id === tap.ghost);
  const meant = options.filter((option) => {
    if (option.pose) return false;
    if (option.terrain) return option.terrain === tap.terrain;
    return option.unit === tap.unit && (!option.tray || `${option.tray}` === `${tap.tray}`);
  });
  const usual = meant.filter((option) => !option.minor);
  return usual.length === 1 ? usual[0] : meant.length === 1 ? meant[0] : undefined;
}

/**
 * Online, a player can have the site give the default answer from now on.
 * @param {Decision} decision
 * @param {PlayPage} page
 */
export function stopAsking(decision, page) {
  if (!decision.topic || !decision.default || page.atTable) return null;
  return button(".quiet.small", gettext("Stop asking about this"), () =>
    page.send(decision.prompt, { entry: "stop-asking", topic: decision.topic }),
  );
}
