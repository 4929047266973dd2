/** The end of a game: entering its result at a table, and showing it. */

import { waitingPhotos } from "../photos/waiting.js";
import { button, fill, h } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { picker } from "./inputs.js";

/** @import {PlayPage} from "./play-page.js" */
/** @import {Control} from "./types.js" */

/** A game of photos, or of its result alone, has only an empty mat. @param {PlayPage} page */
function hidingEmptyBoard({ screen }) {
  const placed = Object.values(screen.units).some((unit) => unit.pose || unit.destroyed);
  return { "data-no-board": !placed && screen.mode === "table" ? "" : undefined };
}

/**
 * @param {PlayPage} page
 * @returns {Control}
 */
export function gameOver(page) {
  const { result, names } = page.screen;
  page.board.fit();
  const side = (/** @type {number} */ seat) =>
    h("div", h(".stat", String(result?.scores[seat])), h(`span.badge.side-${seat}`, names[seat]));
  return {
    title: result?.headline,
    body: [
      h(".final-score", hidingEmptyBoard(page), side(0), side(1)),
      h("p.muted.center", result?.ending),
      waitingPhotos(page.reference.game),
    ],
  };
}

/**
 * @param {PlayPage} page
 * @param {{closable?: boolean}} [options]
 * @returns {Control}
 */
export function resultForm(page, { closable = false } = {}) {
  const { names, scores, round } = page.screen;
  let ending = "played";
  /** @type {number | "score"} */
  let winner = "score";
  const limits = { type: "number", inputmode: "numeric", min: 0, max: 9999, required: true };
  // The scores do not count what is still waiting.
  const known = round > 1 && !page.outbox.behind;
  const inputs = names.map((_name, seat) =>
    h("input", { ...limits, id: `score-${seat}`, value: known && scores[seat] }),
  );
  const problem = h("div", { role: "alert" });

  function send() {
    if (!inputs.every((input) => input.reportValidity())) return;
    // The higher score may well be the loser's.
    if (winner === "score" && ending === "concession") {
      fill(problem, h("p.notice.error", gettext("Pick the winner: who did not concede?")));
      return problem.scrollIntoView({ block: "nearest" });
    }
    const [first, second] = inputs.map((input) => input.valueAsNumber);
    const ahead = first === second ? null : Number(second > first);
    const result = { winner: winner === "score" ? ahead : winner, scores: [first, second], ending };
    page.command(gettext("The result"), { command: "declare-result", result });
  }

  /** @type {[number | "score", string][]} */
  const winners = [
    ["score", gettext("By the score")],
    [0, names[0]],
    [1, names[1]],
  ];
  return {
    title: gettext("How did the game end?"),
    body: [
      h(
        ".sides",
        hidingEmptyBoard(page),
        inputs.map((input, seat) =>
          h(
            ".field",
            h("label", { for: input.id }, gettext("Score of %(name)s", { name: names[seat] })),
            input,
          ),
        ),
      ),
      h("p.help", gettext("What each player has left on the table, with objective points.")),
      picker(
        gettext("Ending"),
        [
          ["played", gettext("Played out")],
          ["time", gettext("Time was called")],
          ["destroyed", gettext("Army destroyed")],
          ["concession", gettext("Conceded")],
        ],
        ending,
        (value) => (ending = value),
      ),
      h("strong.small", gettext("Winner")),
      picker(gettext("Winner"), winners, winner, (value) => (winner = value)),
      problem,
    ],
    actions: [
      closable && button("", gettext("Back"), () => page.close()),
      button(".primary", gettext("Record the result"), send, { "data-confirms": true }),
    ],
  };
}
