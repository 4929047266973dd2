/** The game's components as they look in the panel: dice, runes, cards and units. */

import { icon } from "../board/shapes.js";
import { gettext } from "../site/i18n.js";
import { commandTool } from "./controls/dials.js";
import { button, capital, fill, h } from "./dom.js";

/** @import {Desk, Kit, Unit} from "./types.js" */

/** @param {string} face Icons or runes separated by spaces, "blank", or empty if not yet rolled. */
function faceIcons(face) {
  return face && face !== "blank" ? face.split(" ").map((name) => icon(name)) : [];
}

/**
 * @param {Kit} kit
 * @param {string} face
 */
export function faceName(kit, face) {
  return face
    .split(" ")
    .map((name) => kit.words[name] ?? name)
    .join(" + ");
}

/**
 * @param {Kit} kit
 * @param {string} colour
 * @param {string} face
 */
export function die(kit, colour, face) {
  const name = [kit.words[colour] ?? colour, face && faceName(kit, face)]
    .filter(Boolean)
    .join(": ");
  const attributes = { "data-colour": colour, role: "img", "aria-label": name, title: name };
  return h("span.play-die", attributes, face ? faceIcons(face) : "?");
}

/**
 * @param {Kit} kit
 * @param {string} face
 */
export function energyToken(kit, face) {
  const name = faceName(kit, face);
  const attributes = {
    "data-rune": face.split(" ")[0],
    role: "img",
    "aria-label": name,
    title: name,
  };
  return h("span.play-rune", attributes, faceIcons(face));
}

export function manualBadge() {
  const title = gettext("The engine does not play this card. Resolve it by hand.");
  return h("span.badge.warning", { title }, gettext("manual"));
}

/**
 * A deployment's zones or a piece's outline, as the page carries them.
 * @param {string} card
 */
export function picture(card) {
  const template = document.querySelector(`template[data-picture="${CSS.escape(card)}"]`);
  return template instanceof HTMLTemplateElement ? template.content.cloneNode(true) : null;
}

/**
 * A morale card's icons, which the test's severity must reach.
 * @param {Kit} kit
 * @param {string} id
 */
export function moraleIcons(kit, id) {
  const { icons = 0, type = "" } = kit.cards[id] ?? {};
  if (!icons) return null;
  const label = `${kit.words[type] ?? type} ${icons}`;
  const marks = Array.from({ length: icons }, () => icon("morale"));
  return h("span.morale-icons", { role: "img", "aria-label": label, title: label }, marks);
}

/** @param {Unit} unit */
export function unitLabel(unit) {
  return h("span.unit-label", { "data-seat": unit.seat }, unit.name);
}

/**
 * @param {Kit} kit
 * @param {Unit} unit
 */
export function cardsOf(kit, unit) {
  const held = [
    { card: unit.card, state: "ready" },
    ...unit.upgrades,
    ...unit.conditions.map((card) => ({ card, state: "ready" })),
  ];
  return held.map(({ card, state }) => ({ ...kit.cards[card], state }));
}

/**
 * A reminder of the cards on a unit that the players must resolve themselves.
 * @param {Desk} desk
 * @param {Unit | undefined} unit
 */
export function manualReminder(desk, unit) {
  const cards = unit
    ? cardsOf(desk.kit, unit).filter((c) => c.manual && c.state !== "discarded")
    : [];
  if (!unit || !cards.length || desk.kit.seat === null) return null;
  return h(
    "p.manual-reminder",
    {},
    manualBadge(),
    h("span", {}, cards.map((card) => card.name).join(", ")),
    button(".quiet.small", gettext("Resolve by hand"), () => desk.adjust(unit.id)),
  );
}

/** @returns {Record<string, string>} */
export function upgradeStates() {
  return {
    ready: gettext("ready"),
    exhausted: gettext("exhausted"),
    discarded: gettext("discarded"),
  };
}

/**
 * A command tool to look at: turning it gives no order.
 * @param {Kit} kit
 * @param {Unit} unit
 */
function dials(kit, unit) {
  const holder = h(".stack");
  const show = (/** @type {import("./controls/dials.js").Setting} */ setting) =>
    fill(holder, commandTool(kit, kit.cards[unit.card], setting, show));
  show(unit.dials ?? {});
  return holder;
}

/**
 * All that is public about a unit.
 * @param {Kit} kit
 * @param {Unit} unit
 */
export function unitSheet(kit, unit) {
  const tokens = Object.entries(unit.tokens).filter(([, count]) => count);
  return [
    h(
      "p.cluster",
      {},
      gettext("Figures: %(left)s of %(bought)s", { left: unit.figures, bought: unit.bought }),
      h(
        "span",
        {},
        gettext("Defense %(defense)s, wound threshold %(threshold)s", {
          defense: unit.defense,
          threshold: unit.threshold,
        }),
      ),
      tokens.map(([token, count]) =>
        h("span.badge", {}, icon(token), ` ${capital(kit.words[token])} ${count}`),
      ),
    ),
    kit.cards[unit.card].actions?.length ? dials(kit, unit) : null,
    h(
      "ul.rows",
      {},
      cardsOf(kit, unit).map((card) =>
        h(
          "li",
          {},
          h("strong", {}, card.name, " "),
          card.manual && manualBadge(),
          card.state !== "ready" && h("span.badge", {}, upgradeStates()[card.state]),
          card.text.map((sentence) => h(".small", {}, sentence)),
          card.doubts.map((doubt) => h(".small.muted", {}, doubt)),
        ),
      ),
    ),
  ];
}
