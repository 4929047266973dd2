/** An objective that is scored by hand shows its text while tokens are claimed or agreed to. */

import { h } from "../../site/dom.js";

/**
 * @param {import("../types.js").Decision} decision
 * @param {import("../play-page.js").PlayPage} page
 */
export function objectiveText({ kind }, { reference, screen }) {
  const card = reference.cards[screen.objective];
  if (!card || !["score-by-hand", "allow-tokens"].includes(kind)) return null;
  return h(
    ".small.muted",
    card.text.map((sentence) => h("div", sentence)),
  );
}
