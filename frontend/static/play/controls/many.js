/** Pick several options, such as the dice to reroll or the banes to rally away. */

import { button, fill, h } from "../../site/dom.js";
import { gettext } from "../../site/i18n.js";
import { component, highlight, optionContent, stopAsking, tappedOption } from "./options.js";

/** @import {PlayPage} from "../play-page.js" */
/** @import {Control, Decision, Option} from "../types.js" */

/**
 * @param {Decision} decision
 * @param {PlayPage} page
 * @returns {Control}
 */
export function many(decision, page) {
  const { options, least, most } = decision;
  let picked = [...(decision.default ?? []), ...(page.shownStop === null ? [] : page.picked)];
  const allComponents = options.every((option) => component(page, option));
  const list = h(allComponents ? ".faces" : ".options");
  const actions = h(".cluster");

  /** At the limit, the earliest pick makes way. */
  function toggle(/** @type {Option} */ { id }) {
    picked = picked.includes(id)
      ? picked.filter((each) => each !== id)
      : [...picked, id].slice(-most);
    draw();
  }

  function confirmation() {
    const count = picked.length;
    if (count < least) return gettext("Pick %(count)s more", { count: least - count });
    if (decision.kind !== "reroll") return count ? gettext("Confirm") : gettext("None");
    return count ? gettext("Reroll %(count)s", { count }) : gettext("Keep the dice");
  }

  function draw() {
    fill(
      list,
      options.map((option) =>
        button(
          allComponents ? ".face" : ".option",
          allComponents ? component(page, option) : optionContent(page, option),
          () => toggle(option),
          {
            "aria-pressed": picked.includes(option.id),
            "data-option": option.id,
            "data-key": option.id,
          },
        ),
      ),
    );
    const send = () => page.answer({ command: "choose-many", options: picked }, confirmation());
    const attributes = { disabled: picked.length < least, "data-confirms": true };
    fill(actions, button(".primary", confirmation(), send, attributes));
  }

  const how =
    decision.kind === "reroll"
      ? gettext("Tap the dice that you want to roll again.")
      : gettext("Tap to pick, and again to put back.");
  const bounded = least < most && most < options.length;
  const hint = h("p.help", how, " ", bounded && gettext("At most %(count)s.", { count: most }));

  draw();
  highlight(page, options);
  page.lookAt([decision.unit, page.screen.attack?.defender ?? ""]);
  return {
    body: [list, hint, stopAsking(decision, page)],
    actions,
    onTap(tap) {
      const option = tappedOption(options, tap);
      if (option) toggle(option);
      return Boolean(option);
    },
  };
}
