/** One attack's odds, beside what was rolled. */

import { chipElement } from "../board/narration.js";
import { h } from "../site/dom.js";
import { gettext, ngettext } from "../site/i18n.js";
import { decimal, percent } from "./numbers.js";

/** @import { AttackReport, Terms } from "./film.js" */

const MOST_BARS = 12;

/** @param {Terms} terms */
function termsLine(terms) {
  /** @type {Record<string, string>} */
  const names = { red: gettext("red"), blue: gettext("blue"), white: gettext("white") };
  const dice = Object.entries(terms.dice).flatMap(([colour, count]) =>
    Array.from({ length: count }, () =>
      chipElement({ kind: "pool", colour, text: names[colour] ?? colour }),
    ),
  );
  const { rerolls = 0, hits = 0, mortal_strikes: strikes = 0 } = terms;
  const words = [
    gettext("threat %(number)d", { number: terms.threat }),
    gettext("defense %(number)d", { number: terms.defense }),
    rerolls && ngettext("%(count)d reroll of any dice", "%(count)d rerolls of any dice", rerolls),
    terms.partial_rank && gettext("a reroll of one die"),
    hits && ngettext("+%(count)d hit", "+%(count)d hits", hits),
    strikes && ngettext("+%(count)d mortal strike", "+%(count)d mortal strikes", strikes),
    terms.lethal && gettext("Lethal %(number)d", { number: terms.lethal }),
    terms.protected && gettext("Protected %(number)d", { number: terms.protected }),
  ];
  return h("p.odds-terms", h("span.chips", ...dice), words.filter(Boolean).join(" · "));
}

/** @param {AttackReport} attack */
function verdict({ chances, mean, rolled }) {
  const sum = (/** @type {number[]} */ some) => some.reduce((a, b) => a + b, 0);
  const gave = ngettext(
    "The dice gave %(count)d wound.",
    "The dice gave %(count)d wounds.",
    rolled,
  );
  const how =
    rolled >= mean
      ? gettext("Chance of that or better: %(chance)s.", {
          chance: percent(sum(chances.slice(rolled))),
        })
      : gettext("Chance of that or worse: %(chance)s.", {
          chance: percent(sum(chances.slice(0, rolled + 1))),
        });
  return `${gave} ${how}`;
}

/** @param {AttackReport} attack @param {boolean} rolled whether its dice have settled */
export function oddsCard(attack, rolled) {
  const tallest = Math.max(...attack.chances);
  const possible = [...attack.chances.entries()].filter(([, chance]) => chance > 0);
  const shown = possible.filter(
    ([wounds, chance]) =>
      possible.length <= MOST_BARS || chance >= 0.01 || wounds === attack.rolled,
  );
  const bars = shown.map(([wounds, chance]) => {
    const bar = h("span.bar");
    bar.style.height = `${(2.2 * chance) / tallest}rem`;
    const kind = rolled && wounds === attack.rolled ? "rolled" : "";
    return h(`li.${kind}`, h("small", percent(chance)), bar, h("b", `${wounds}`));
  });
  const chart = h(
    "ol.odds-bars",
    { "aria-label": gettext("The chance of each number of wounds") },
    bars,
  );
  const expected = gettext("Expected wounds: %(mean)s.", { mean: decimal(attack.mean) });
  const summary = h("p", h("strong", expected), rolled ? ` ${verdict(attack)}` : "");
  const card = h(".odds", summary, chart, termsLine(attack.terms));
  if (attack.left_out.length) {
    const cards = attack.left_out.join(", ");
    card.append(h("p.muted", gettext("Abilities left out of the odds: %(cards)s.", { cards })));
  }
  return card;
}
