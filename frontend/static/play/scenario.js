/** The deployment and the objective in play, with what is a stand-in on each. */

import { fill, h } from "./dom.js";

/** @import { Kit, Screen } from "./types.js" */

/**
 * @param {HTMLElement} element
 * @param {Kit} kit
 * @param {Screen} screen
 */
export function showScenario(element, kit, screen) {
  const cards = [screen.objective, screen.deployment].flatMap((key) => kit.cards[key] ?? []);
  const [summary, list] = /** @type {HTMLElement[]} */ ([...element.children]);
  element.hidden = !cards.length;
  summary.textContent = screen.scene.status.scenario;
  fill(
    list,
    cards.map((card) =>
      h(
        "li",
        {},
        h("strong", {}, card.name),
        card.text.map((sentence) => h("div", {}, sentence)),
        card.doubts.map((doubt) => h(".muted", {}, doubt)),
      ),
    ),
  );
}
