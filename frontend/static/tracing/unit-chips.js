/**
 * A button for each unit, with its outline over a scrap of the photo. One that still fills its
 * outline has not moved, which shows at a glance.
 */

import { bounds, outlineOnTable } from "../board/scene.js";
import { button, h, svg } from "../site/dom.js";
import { photoOnMat, tracedOutline } from "./photo-board.js";

/** @import {Item} from "../board/scene.js" */
/** @import {Unit} from "../play/types.js" */
/** @import {PhotoBoard} from "./photo-board.js" */

const MARGIN = 22; // millimetres of photo around a unit

/** @param {PhotoBoard} board @param {Item} item @param {string} state */
function scrap({ camera, photoUrl }, item, state) {
  const { left, right, low, high, centre } = bounds(outlineOnTable(item));
  const reach = Math.max(right - left, high - low) / 2 + MARGIN;
  const transform = `rotate(${camera.turn}) scale(1 -1) translate(${-centre[0]} ${-centre[1]})`;
  return svg(
    "svg",
    { viewBox: `${-reach} ${-reach} ${2 * reach} ${2 * reach}`, "aria-hidden": "true" },
    svg(
      "g",
      { transform },
      photoUrl && photoOnMat(camera.area, photoUrl),
      tracedOutline(item, state),
    ),
  );
}

/**
 * One row for each army.
 * @param {PhotoBoard} board
 * @param {Unit[]} units
 * @param {{names: string[], selected: string, shortNameOf: (id: string) => string | undefined,
 *   stateOf: (id: string) => string, select: (id: string) => void}} options
 */
export function unitChips(board, units, { names, selected, shortNameOf, stateOf, select }) {
  const chip = (/** @type {Unit} */ { id, name }) => {
    const [item, state] = [board.scene?.items[id], stateOf(id)];
    return button(
      `.unit-chip.${state}`,
      [item && scrap(board, item, state), h("span", shortNameOf(id) ?? name)],
      () => select(id),
      { title: name, "aria-pressed": id === selected, "data-key": id, "data-unit": id },
    );
  };
  return names.map((name, seat) =>
    h(
      `.unit-chips.side-${seat}`,
      { role: "group", "aria-label": name },
      units.filter((unit) => unit.seat === seat).map(chip),
    ),
  );
}
