/** Outlines where something could end up, each with its way there. */

import { svg } from "../site/dom.js";
import { label } from "./measures.js";
import { bounds, distance, pointAt } from "./scene.js";
import { stand } from "./transforms.js";

/** @import { Ghost, Point } from "./scene.js" */

const TOO_CLOSE = 35; // millimetres between two ghosts' words
const LINE_HEIGHT = 17;

/** The chosen one last, so that it is on top. @param {(Ghost & { outline: Point[] })[]} ghosts */
export function ghostElements(ghosts) {
  /** @type {Point[]} */
  const worded = [];
  const nodes = ghosts.map(({ id, outline, pose, path, chosen, unit, label: words }) => {
    const node = svg("g", { class: chosen ? "ghost chosen" : "ghost", "data-ghost": id });
    if (!outline.length) return node;
    const { centre, left, right, high } = bounds(outline);
    const body = svg("g", svg("polygon", { points: outline.join(" ") }));
    if (unit)
      body.append(svg("path", { class: "front", d: `M${left} ${high}H-8l8 9 8-9H${right}` }));
    if (words) {
      // Moves that collide early end in one place, so their words are stacked.
      const at = pointAt(pose, centre);
      const stacked = worded.filter((other) => distance(other, at) < TOO_CLOSE).length;
      body.append(label(centre, words, LINE_HEIGHT * stacked));
      worded.push(at);
    }
    stand(body, pose);
    node.append(
      svg("polyline", { points: (path ?? []).map((step) => pointAt(step, centre)).join(" ") }),
      body,
    );
    return node;
  });
  return [false, true].flatMap((last) => nodes.filter((_, i) => !!ghosts[i].chosen === last));
}
