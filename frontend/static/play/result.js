/** The end of a game: entering its result at a table, and showing it. */

import { gettext } from "../site/i18n.js";
import { button, fill, h, picker } from "./dom.js";

/** @import {Control, Desk} from "./types.js" */

/**
 * @param {Desk} desk
 * @returns {Control}
 */
export function gameOver(desk) {
  const { result, names } = desk.screen;
  desk.board.fit();
  const side = (/** @type {number} */ seat) =>
    h(
      "div",
      {},
      h(".stat", {}, String(result?.scores[seat])),
      h(`span.badge.side-${seat}`, {}, names[seat]),
    );
  return {
    title: result?.headline,
    body: [h(".final-score", {}, side(0), side(1)), h("p.muted.center", {}, result?.ending)],
  };
}

/**
 * @param {Desk} desk
 * @param {{closable?: boolean}} [options]
 * @returns {Control}
 */
export function resultEntry(desk, { closable = false } = {}) {
  const { names, scores, round } = desk.screen;
  let ending = "played";
  /** @type {number | "score"} */
  let winner = "score";
  const inputs = names.map(
    (_name, seat) =>
      /** @type {HTMLInputElement} */ (
        h("input", {
          type: "number",
          inputmode: "numeric",
          min: 0,
          max: 9999,
          required: true,
          id: `score-${seat}`,
          // The scores do not count what is still waiting.
          value: round > 1 && !desk.outbox.behind && scores[seat],
        })
      ),
  );

  const problem = h("div", { role: "alert" });

  function send() {
    if (!inputs.every((input) => input.reportValidity())) return;
    // The higher score may well be the loser's.
    if (winner === "score" && ending === "concession") {
      fill(problem, h("p.notice.error", {}, gettext("Pick the winner: who did not concede?")));
      return problem.scrollIntoView({ block: "nearest" });
    }
    const [first, second] = inputs.map((input) => input.valueAsNumber);
    const ahead = first === second ? null : Number(second > first);
    const result = { winner: winner === "score" ? ahead : winner, scores: [first, second], ending };
    desk.command(gettext("The result"), { command: "declare-result", result });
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
        {},
        inputs.map((input, seat) =>
          h(
            ".field",
            {},
            h("label", { for: input.id }, gettext("Score of %(name)s", { name: names[seat] })),
            input,
          ),
        ),
      ),
      h("p.help", {}, gettext("What each player has left on the table, with objective points.")),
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
      h("strong.small", {}, gettext("Winner")),
      picker(gettext("Winner"), winners, winner, (value) => (winner = value)),
      problem,
    ],
    actions: [
      closable && button("", gettext("Back"), () => desk.close()),
      button(".primary", gettext("Record the result"), send, { "data-confirms": true }),
    ],
  };
}
