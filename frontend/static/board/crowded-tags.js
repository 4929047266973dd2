/** Tags keep their size as the table shrinks, so on a small screen they would pile up. */

/**
 * @import { View } from "./picture.js"
 * @import { Item } from "./scene.js"
 */

/**
 * The traces whose tag would touch an earlier one's. A trace is drawn in the table's coordinates.
 * @param {Item[]} traces
 * @param {View} view
 */
export function crowdedTags(traces, { turn, grow }) {
  /** @type {{ at: number[], size: number[] }[]} */
  const shown = [];
  return traces.filter(({ art }) => {
    const pin = art.find((shape) => shape.shape === "pin");
    const box = pin?.art.find((shape) => shape.shape === "box");
    if (!pin || !box) return false;
    const size = turn % 180 ? [...box.size].reverse() : box.size;
    const crowded = shown.some((other) =>
      pin.at.every(
        (at, i) => 2 * Math.abs(at - other.at[i]) < grow * (size[i] + other.size[i] + 4),
      ),
    );
    if (!crowded) shown.push({ at: pin.at, size });
    return crowded;
  });
}
