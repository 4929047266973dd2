/** The ruler and the firing arc. Lines of sight are the engine's to find, and come from it. */

import { svg } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { bounds, distance, RADIANS } from "./scene.js";
import { pin, stand } from "./transforms.js";

/** @import { Item, Point, Table } from "./scene.js" */

const LONGEST_RANGE = 5;

/**
 * Upright words at a point.
 * @param {Point} at
 * @param {string} text
 * @param {number} [lift] above the point, to clear a finger
 */
export function label(at, text, lift = 0) {
  return pin(at, [svg("text", { class: "words", y: 5 - lift }, text)]);
}

/** @param {Table} table @param {Point} from @param {Point} to */
export function ruler(table, from, to) {
  const length = distance(from, to);
  const bands = Math.max(1, Math.ceil(length / table.range_segment));
  const strip = svg("g", { class: "ruler" });
  for (let band = 0; band < bands; band++) {
    const start = band * table.range_segment;
    const end = Math.min(length, start + table.range_segment);
    const kind = band >= LONGEST_RANGE ? "beyond" : band % 2 ? "even" : "odd";
    strip.append(svg("path", { class: kind, d: `M0 ${start}V${end}` }));
  }
  stand(strip, [...from, Math.atan2(to[1] - from[1], to[0] - from[0]) / RADIANS]);
  const range =
    bands > LONGEST_RANGE ? gettext("Out of range") : gettext("Range %(band)d", { band: bands });
  return svg("g", strip, label(to, `${range} · ${Math.round(length)} mm`, 44));
}

/**
 * The unit's front arc, with a line at each range (LOS-2, LOS-3).
 * @param {Table} table
 * @param {Item} unit
 */
export function firingArc(table, unit) {
  const half = bounds(unit.outline ?? []).right;
  const [sin, cos] = [Math.sin(table.arc_angle * RADIANS), Math.cos(table.arc_angle * RADIANS)];
  const rim = (/** @type {number} */ r) => {
    const [x, y] = [half + r * sin, r * cos];
    return `${x} ${y}A${r} ${r} 0 0 1 ${half} ${r}H${-half}A${r} ${r} 0 0 1 ${-x} ${y}`;
  };
  const whole = `M${half} 0L${rim(LONGEST_RANGE * table.range_segment)}L${-half} 0z`;
  const arc = svg("g", { class: "arc" }, svg("path", { class: "cone", d: whole }));
  for (let band = 1; band <= LONGEST_RANGE; band++) {
    const reach = band * table.range_segment;
    const middle = reach - table.range_segment / 2;
    arc.append(svg("path", { d: `M${rim(reach)}` }));
    arc.append(label([half + middle * sin - 16, middle * cos + 14], String(band)));
  }
  stand(arc, unit.pose);
  return arc;
}
