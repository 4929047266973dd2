/** Putting SVG elements at a pose or a point of the board. */

import { svg } from "../site/dom.js";

/** @import { Point, Pose } from "./scene.js" */

/** The transform that takes (right, ahead) to a pose. @param {Pose} pose */
export function poseTransform([x, y, facing]) {
  return `translate(${x} ${y}) rotate(${facing - 90})`;
}

/**
 * Stand an element, drawn in (right, ahead), at a pose.
 * @param {SVGElement} element
 * @param {Pose} pose
 */
export function stand(element, pose) {
  element.setAttribute("transform", poseTransform(pose));
  element.style.setProperty("--facing", `${pose[2]}deg`);
}

/**
 * Elements that a page lays over the table, kept upright and readable by CSS, with y downward.
 * @param {Point} at
 * @param {Node[]} children
 */
export function pin(at, children) {
  const inner = svg("g", { class: "pin" }, ...children);
  return svg("g", { transform: `translate(${at[0]} ${at[1]})` }, inner);
}
