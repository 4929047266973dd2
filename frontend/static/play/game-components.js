/** The game's components as they look in the panel: dice, runes, cards and units. */

import { icon } from "../board/icons.js";
import { fill, h } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { capital } from "../site/text.js";
import { commandTool } from "./dials.js";

/** @import {GameReference, Unit} from "./types.js" */

/** The attributes of a picture that stands for these words. @param {string} name */
const named = (name) => ({ role: "img", "aria-label": name, title: name });

/** @param {string} face Icons or runes separated by spaces, "blank", or empty if not yet rolled. */
function faceIcons(face) {
  return face && face !== "blank" ? face.split(" ").map(icon) : [];
}

/**
 * @param {GameReference} reference
 * @param {string} face
 */
export function faceName(reference, face) {
  return face
    .split(" ")
    .map((name) => reference.words[name] ?? name)
    .join(" + ");
}

/**
 * @param {GameReference} reference
 * @param {string} colour
 * @param {string} face
 */
export function die(reference, colour, face) {
  const name = [reference.words[colour] ?? colour, face && faceName(reference, face)]
    .filter(Boolean)
    .join(": ");
  return h(
    "span.play-die",
    { "data-colour": colour, ...named(name) },
    face ? faceIcons(face) : "?",
  );
}

/**
 * @param {GameReference} reference
 * @param {string} face
 */
export function energyToken(reference, face) {
  const attributes = { "data-rune": face.split(" ")[0], ...named(faceName(reference, face)) };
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
 * @param {GameReference} reference
 * @param {string} id
 */
export function moraleIcons(reference, id) {
  const { icons = 0, type = "" } = reference.cards[id] ?? {};
  if (!icons) return null;
  const label = `${reference.words[type] ?? type} ${icons}`;
  const marks = Array.from({ length: icons }, () => icon("morale"));
  return h("span.morale-icons", named(label), marks);
}

/** @param {Unit} unit */
export function unitLabel(unit) {
  return h("span.unit-label", { "data-seat": unit.seat }, unit.name);
}

/**
 * @param {GameReference} reference
 * @param {Unit} unit
 */
export function cardsOf(reference, unit) {
  const held = [
    { card: unit.card, state: "ready" },
    ...unit.upgrades,
    ...unit.conditions.map((card) => ({ card, state: "ready" })),
  ];
  return held.map(({ card, state }) => ({ ...reference.cards[card], state }));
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
 * @param {GameReference} reference
 * @param {Unit} unit
 */
function dials(reference, unit) {
  const holder = h(".stack");
  const show = (/** @type {import("./dials.js").Setting} */ setting) =>
    fill(holder, commandTool(reference, reference.cards[unit.card], setting, show));
  show(unit.dials ?? {});
  return holder;
}

/**
 * All that is public about a unit.
 * @param {GameReference} reference
 * @param {Unit} unit
 */
export function unitSheet(reference, unit) {
  const tokens = Object.entries(unit.tokens).filter(([, count]) => count);
  return [
    h(
      "p.cluster",
      gettext("Figures: %(left)s of %(bought)s", { left: unit.figures, bought: unit.bought }),
      h(
        "span",
        gettext("Defense %(defense)s, wound threshold %(threshold)s", {
          defense: unit.defense,
          threshold: unit.threshold,
        }),
      ),
      tokens.map(([token, count]) =>
        h("span.badge", icon(token), ` ${capital(reference.words[token])} ${count}`),
      ),
    ),
    reference.cards[unit.card].actions?.length ? dials(reference, unit) : null,
    h(
      "ul.rows",
      cardsOf(reference, unit).map((card) =>
        h(
          "li",
          h("strong", card.name, " "),
          card.manual && manualBadge(),
          card.state !== "ready" && h("span.badge", upgradeStates()[card.state]),
          card.text.map((sentence) => h(".small", sentence)),
          card.doubts.map((doubt) => h(".small.muted", doubt)),
        ),
      ),
    ),
  ];
}
