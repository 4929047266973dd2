/** A recorder who has not come through the form for a new game, as at an event, is asked here. */

import { button, h } from "../site/dom.js";
import { gettext } from "../site/i18n.js";

/** @import {PlayPage} from "./play-page.js" */
/** @import {Control} from "./types.js" */

/**
 * @param {PlayPage} page
 * @returns {Control}
 */
export function depthChoice(page) {
  const depths = [
    [
      "photos",
      gettext("One photo a round"),
      gettext("One tap a round. You can turn the photos into a replay at home."),
    ],
    [
      "activation",
      gettext("Every activation"),
      gettext("A few taps for each unit. You get a full replay, with its odds and turning points."),
    ],
    [
      "round",
      gettext("A checkpoint each round"),
      gettext("Drag the units and set their losses once a round."),
    ],
    ["result", gettext("The result only"), gettext("Two scores, when the game is over.")],
  ];
  const options = depths.map(([depth, name, cost]) =>
    button(".option", h("span.option-text", name, h("small", cost)), () => page.setDepth(depth)),
  );
  return {
    title: gettext("How much will you record?"),
    body: [
      h(".options.wordy", options),
      h("p.help", gettext("You can change this during the game.")),
    ],
  };
}
