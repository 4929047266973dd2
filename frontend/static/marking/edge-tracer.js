/** Following a curved edge between three marks, so that its circle is fitted to many points. */

import { nearestFeature } from "./corner-finder.js";

/** @typedef {[number, number]} Point As shares of the photo's width and height. */

const STEPS = 26;
const CLEAR = 2; // steps left out at either end, where a corner would pull
const REACH = 0.012; // of the photo's longer side

/**
 * Points of the edge. Where there is no edge to see, there are none.
 * @param {HTMLImageElement} image
 * @param {Point[]} marks The two ends, and then a point between them.
 * @returns {Point[]}
 */
export function tracedArc(image, marks) {
  const { naturalWidth: width, naturalHeight: height } = image;
  const [[ax, ay], [bx, by], [mx, my]] = marks.map(([u, v]) => [u * width, v * height]);
  const [dx, dy] = [bx - ax, by - ay];
  // From its start, a point of the arc lies off the chord by half the turn that is still to come.
  const half = Math.atan2(
    (mx - ax) * (by - my) - (my - ay) * (bx - mx),
    (mx - ax) * (bx - mx) + (my - ay) * (by - my),
  );
  if (Math.abs(half) < 0.01 || Math.abs(half) > Math.PI / 2) return [];
  /** @type {Point[]} */
  const found = [];
  for (let step = CLEAR; step <= STEPS - CLEAR; step += 1) {
    const done = (half * step) / STEPS;
    const far = Math.sin(done) / Math.sin(half);
    const [cos, sin] = [Math.cos(done - half), Math.sin(done - half)];
    /** @type {Point} */
    const guess = [ax + far * (dx * cos - dy * sin), ay + far * (dx * sin + dy * cos)];
    const [x, y] = nearestFeature(image, guess, REACH * Math.max(width, height));
    if (Math.hypot(x - guess[0], y - guess[1]) > 1e-6) found.push([x / width, y / height]);
  }
  return found;
}
