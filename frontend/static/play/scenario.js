/** The deployment and the objective in play, with what is a stand-in on each. */

import { fill, h } from "../site/dom.js";

/** @import { GameReference, Screen } from "./types.js" */

/**
 * @param {HTMLElement} element
 * @param {GameReference} reference
 * @param {Screen} screen
 */
export function showScenario(element, reference, screen) {
  const cards = [screen.objective, screen.deployment].flatMap((key) => reference.cards[key] ?? []);
  const [summary, list] = /** @type {HTMLElement[]} */ ([...element.children]);
  element.hidden = !cards.length;
  summary.textContent = screen.scene.status.scenario;
  fill(
    list,
    cards.map((card) =>
      h(
        "li",
        h("strong", card.name),
        card.text.map((sentence) => h("div", sentence)),
        card.doubts.map((doubt) => h(".muted", doubt)),
      ),
    ),
  );
}
