/** An objective that is scored by hand shows its text while tokens are claimed or agreed to. */

import { h } from "../../site/dom.js";

/**
 * @param {import("../types.js").Decision} decision
 * @param {import("../play-page.js").PlayPage} page
 */
export function objectiveText({ kind, seat }, { reference, screen, atTable }) {
  const card = reference.cards[screen.objective];
  if (!card || !["score-by-hand", "allow-tokens"].includes(kind)) return null;
  return h(
    "div",
    // One recorder answers for both players.
    atTable && h(`span.badge.side-${seat}`, screen.names[seat]),
    card.text.map((sentence) => h(".small.muted", sentence)),
  );
}
