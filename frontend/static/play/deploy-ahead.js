/** While the opponent deploys, a player says where the rest of their own army goes. */

import { button, byId, fill, h } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { place } from "./controls/place.js";
import { refusalNotice } from "./notices.js";

/** @import {PlayPage} from "./play-page.js" */
/** @import {Control, Pose} from "./types.js" */

/**
 * @param {PlayPage} page
 * @returns {Control}
 */
export function deployAhead(page) {
  const { standing, units, waiting } = page.screen;
  const spots = standing?.deployment ?? [];
  const label = gettext("Say ahead");
  const keep = (/** @type {typeof spots} */ deployment) =>
    page.send(label, { entry: "say-ahead", deployment });
  const numberOf = (/** @type {string} */ id) => spots.findIndex(({ unit }) => unit === id) + 1;
  const showGhosts = (except = "") =>
    page.board.setGhosts(
      spots
        .filter(({ unit }) => unit !== except)
        .map(({ unit, pose }) => ({
          id: unit,
          unit,
          pose,
          outline: units[unit].outline,
          label: String(numberOf(unit)),
        })),
    );

  async function pick(/** @type {string} */ unit) {
    const answer = await page.preview({ preview: "deploy-ahead", unit });
    if (!answer?.decision) {
      const failure = answer?.refusal ?? {
        message: gettext("No connection. Keep this page open."),
      };
      return fill(byId("refusal"), refusalNotice(page.reference, failure));
    }
    const plan = (/** @type {Pose} */ pose) =>
      keep(
        numberOf(unit)
          ? spots.map((spot) => (spot.unit === unit ? { unit, pose } : spot))
          : [...spots, { unit, pose }],
      );
    page.open(() => {
      showGhosts(unit);
      return { ...place(answer.decision, page, { plan }), title: answer.decision.prompt };
    });
  }

  showGhosts();
  const help = gettext(
    "You can place your other units now. Each goes down in its turn, in this order, and stays secret until then.",
  );
  const choices = (standing?.undeployed ?? []).map((id) =>
    button(
      ".option",
      [numberOf(id) > 0 && h("span.place-number", String(numberOf(id))), units[id].name],
      () => pick(id),
      { "data-ahead": id },
    ),
  );
  return {
    title: waiting,
    body: [
      h("p.help", help),
      h(".options", choices),
      spots.length > 0 && button(".quiet.small", gettext("Forget these places"), () => keep([])),
    ],
  };
}
