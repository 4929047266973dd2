/**
 * The scene that `runewars_core.engine.present.drawing` sends, and the little geometry needed to point at
 * it. Lengths are millimetres, y grows toward seat 1, and a facing of 90 looks along +y.
 *
 * @typedef {[number, number]} Point
 * @typedef {[number, number, number]} Pose x, y and facing
 * @typedef {{ fill?: string, stroke?: string, width?: number, dash?: number }} Paint
 * @typedef {(
 *   | ({ shape: "polygon" | "line", points: Point[] } & Paint)
 *   | ({ shape: "disc", at: Point, radius: number } & Paint)
 *   | ({ shape: "box", at: Point, size: Point, radius: number } & Paint)
 *   | { shape: "text", at: Point, text: string, size: number, fill: string, bold?: boolean,
 *       anchor?: string, length?: number }
 *   | { shape: "icon", at: Point, name: string, size: number, stroke: string }
 *   | { shape: "stamp", at: Point, name: string, scale?: number }
 *   | Pin
 * )} Shape
 * @typedef {{ shape: "pin", at: Point, art: Shape[], seen?: string, lean?: Point }} Pin
 * @typedef {{ kind: string, pose: Pose, art: Shape[], title?: string, seat?: number,
 *   outline?: Point[], trays?: Point[], of?: string }} Item
 * @typedef {Record<string, Item>} Items
 * @typedef {{ area: Point, tray: number, range_segment: number, arc_angle: number,
 *   caveat: string }} Table
 * @typedef {{ round: number, heading: string, detail: string, first_player: number,
 *   factions: string[], short_factions: string[], scores: number[], scored_in: string,
 *   objective_tokens: number[],
 *   runes: { rune: string, name: string, count: number }[], scenario: string,
 *   winner: number | null, active: string }} Status
 * @typedef {{ table: Table, status: Status, items: Items }} Scene
 * @typedef {{ unit?: string, outline?: Point[] }} Body A unit of the scene, or any outline
 * @typedef {Body & { id: string, pose: Pose, path?: Pose[], chosen?: boolean,
 *   label?: string }} Ghost
 * @typedef {{ unit: string, poses: Pose[] }} Motion
 * @typedef {{ motions: Motion[], marks: Items }} Action
 */

export const RADIANS = Math.PI / 180;

/**
 * The table position of a point given as (right, ahead) of a pose.
 * @param {Pose} pose
 * @param {Point} point
 * @returns {Point}
 */
export function pointAt([x, y, facing], [right, ahead]) {
  const [cos, sin] = [Math.cos(facing * RADIANS), Math.sin(facing * RADIANS)];
  return [x + right * sin + ahead * cos, y - right * cos + ahead * sin];
}

/**
 * How far to the right of a pose, and ahead of it, a table position lies.
 * @param {Pose} pose
 * @param {Point} point
 * @returns {Point}
 */
export function localPoint([x, y, facing], point) {
  const [cos, sin] = [Math.cos(facing * RADIANS), Math.sin(facing * RADIANS)];
  const [dx, dy] = [point[0] - x, point[1] - y];
  return [dx * sin - dy * cos, dx * cos + dy * sin];
}

/** @param {Point} a @param {Point} b */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** @param {Point[]} points */
export function bounds(points) {
  const [xs, ys] = [points.map((p) => p[0]), points.map((p) => p[1])];
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const [low, high] = [Math.min(...ys), Math.max(...ys)];
  const centre = /** @type {Point} */ ([(left + right) / 2, (low + high) / 2]);
  return { left, right, low, high, centre };
}

/**
 * How far a point is from a polygon: 0 inside it.
 * @param {Point[]} outline
 * @param {Point} point
 */
export function gapTo(outline, [x, y]) {
  let inside = false;
  let nearest = Infinity;
  outline.forEach(([ax, ay], index) => {
    const [bx, by] = outline[(index + 1) % outline.length];
    if (ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay)) inside = !inside;
    const length = (bx - ax) ** 2 + (by - ay) ** 2 || 1;
    const t = Math.max(0, Math.min(1, ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / length));
    nearest = Math.min(nearest, Math.hypot(ax + t * (bx - ax) - x, ay + t * (by - ay) - y));
  });
  return inside ? 0 : nearest;
}

/** @param {{ pose: Pose, outline?: Point[] }} item */
export function outlineOnTable(item) {
  return (item.outline ?? []).map((point) => pointAt(item.pose, point));
}

/**
 * The pose a fraction of the way along evenly spaced ones.
 * @param {Pose[]} poses
 * @param {number} fraction
 * @returns {Pose}
 */
export function poseAlong(poses, fraction) {
  const place = fraction * (poses.length - 1);
  const from = poses[Math.floor(place)];
  const to = poses[Math.ceil(place)];
  const t = place % 1;
  const turn = ((((to[2] - from[2]) % 360) + 540) % 360) - 180;
  return [from[0] + (to[0] - from[0]) * t, from[1] + (to[1] - from[1]) * t, from[2] + turn * t];
}
