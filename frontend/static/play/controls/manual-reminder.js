import { button, h } from "../../site/dom.js";
import { gettext } from "../../site/i18n.js";
import { cardsOf, manualBadge } from "../game-components.js";

/** @import {PlayPage} from "../play-page.js" */
/** @import {Unit} from "../types.js" */

/**
 * A reminder of the cards on a unit that the players must resolve themselves.
 * @param {PlayPage} page
 * @param {Unit | undefined} unit
 */
export function manualReminder(page, unit) {
  const cards = unit
    ? cardsOf(page.reference, unit).filter((c) => c.manual && c.state !== "discarded")
    : [];
  if (!unit || !cards.length || page.reference.seat === null) return null;
  return h(
    "p.manual-reminder",
    manualBadge(),
    h("span", cards.map((card) => card.name).join(", ")),
    button(".quiet.small", gettext("Resolve by hand"), () => page.adjust(unit.id)),
  );
}
