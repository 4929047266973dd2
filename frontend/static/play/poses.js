/** The little geometry that a finger needs. The server judges every pose. */

import { localPoint, pointAt } from "../board/scene.js";

/** @import {Point, Pose, Unit} from "./types.js" */

/**
 * The pose with that facing which puts its own point `local` at `point`.
 * @param {Point} local
 * @param {Point} point
 * @param {number} facing
 * @returns {Pose}
 */
export function posePlacing(local, point, facing) {
  return [...pointAt([...point, facing], [-local[0], -local[1]]), ((facing % 360) + 360) % 360];
}

/**
 * @param {Pose} pose
 * @param {Point} about In the pose's own coordinates.
 * @param {number} degrees Anticlockwise.
 */
export function turned(pose, about, degrees) {
  return posePlacing(about, pointAt(pose, about), pose[2] + degrees);
}

/**
 * The middle of a unit's ranks in its own coordinates. Anything else is posed by its middle.
 * @param {Unit | undefined} unit
 * @param {number} tray
 * @returns {Point}
 */
export function middleOf(unit, tray) {
  const ranks = Math.max(0, ...(unit?.trays ?? []).map(([, rank]) => rank + 1));
  return [0, (-ranks * tray) / 2];
}

/**
 * @param {Unit} unit
 * @param {Pose} pose
 * @param {number} tray
 * @param {Point} point
 */
export function covers(unit, pose, tray, point) {
  const [right, ahead] = localPoint(pose, point);
  const width = unit.trays.filter(([, rank]) => rank === 0).length;
  const [file, rank] = [Math.floor(right / tray + width / 2), Math.floor(-ahead / tray)];
  return unit.trays.some((cell) => cell[0] === file && cell[1] === rank);
}

/**
 * The corners of a box around a pose, for bringing it into view.
 * @param {Pose | Point} at
 * @param {number} reach
 * @returns {Point[]}
 */
export function around([x, y], reach) {
  return [
    [x - reach, y - reach],
    [x + reach, y + reach],
  ];
}
