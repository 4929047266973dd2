/** A unit, terrain piece or token being placed: drag it, turn it by its handle, or use the keys. */

import { svg } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { Picture } from "./picture.js";
import { bounds, distance, gapTo, localPoint, pointAt, RADIANS } from "./scene.js";
import { pin, stand } from "./transforms.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { Drag } from "./gestures.js"
 * @import { Point, Pose, Shape } from "./scene.js"
 * @typedef {{ pose: Pose, move?: boolean, turn?: boolean, pivot?: Point | null,
 *   onChange?: (pose: Pose, done: boolean) => void }} DraggableOptions
 *   With a `pivot`, in table millimetres, it only turns.
 */

const FINGER = 26; // pixels
const SNAP = 2.5; // degrees from a multiple of 45
/** @type {Shape[]} */
const TURN_ICON = [{ shape: "icon", at: [0, 0], name: "reform", size: 21, stroke: "#14171f" }];
/** @type {Record<string, Point>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export class Draggable {
  /**
   * @param {Camera} camera
   * @param {{ outline: Point[], art: Shape[], facing: boolean }} body
   * @param {DraggableOptions} options
   */
  constructor(camera, { outline, art, facing }, options) {
    this.camera = camera;
    this.outline = outline;
    this.pose = options.pose;
    this.pivot = options.pivot ?? null;
    this.moves = (options.move ?? true) && !this.pivot;
    this.turns = options.turn ?? true;
    this.onChange = options.onChange ?? (() => {});
    const { centre, high, left, right } = bounds(outline);
    this.centre = centre;
    this.front = high;
    const label = gettext("Arrow keys move it, and Q and E turn it. Hold Shift for small steps.");
    this.node = svg(
      "g",
      { class: "draggable", tabindex: 0, role: "application", "aria-label": label },
      svg("g", { class: "draggable-shapes" }, new Picture().draw(art).node),
      svg("polygon", { class: "draggable-outline", points: outline.join(" ") }),
    );
    if (facing) this.node.append(svg("path", { class: "front", d: `M${left} ${high}H${right}` }));
    this.handle = svg("g", { class: "draggable-handle" });
    if (this.turns) this.node.append(this.handle);
    this.node.addEventListener("keydown", (event) => this.#key(event));
    this.set(this.pose);
  }

  /** @returns {Point} */
  get #handleAt() {
    return [this.centre[0], this.front + (1.5 * FINGER) / this.camera.scale];
  }

  /** @param {Pose} pose */
  set(pose) {
    this.pose = pose;
    stand(this.node, pose);
    const [x, y] = this.#handleAt;
    const knob = [svg("circle", { r: 17 }), new Picture().draw(TURN_ICON).node];
    this.handle.replaceChildren(svg("path", { d: `M${x} ${this.front}V${y}` }), pin([x, y], knob));
  }

  /** Show whether it may stand there; null while that is unknown. @param {boolean | null} legal */
  mark(legal) {
    this.node.classList.toggle("legal", legal === true);
    this.node.classList.toggle("illegal", legal === false);
  }

  remove() {
    this.node.remove();
  }

  /** @param {Point} point @returns {Drag | null} */
  press(point) {
    const [own, finger] = [localPoint(this.pose, point), FINGER / this.camera.scale];
    const [start, gap] = [this.pose, gapTo(this.outline, own)];
    /** @type {(to: Point) => Pose} */
    let poseFor;
    const onHandle = gap > 0 && distance(own, this.#handleAt) < finger;
    if (this.turns && (onHandle || (!this.moves && gap < finger))) {
      const [x, y] = this.pivot ?? pointAt(start, this.centre);
      const bearing = (/** @type {Point} */ p) => Math.atan2(p[1] - y, p[0] - x) / RADIANS;
      poseFor = (to) => {
        const facing = start[2] + bearing(to) - bearing(point);
        const square = Math.round(facing / 45) * 45;
        return this.#facing(start, Math.abs(facing - square) < SNAP ? square : facing);
      };
    } else if (this.moves && gap < finger / 2) {
      poseFor = (to) => [start[0] + to[0] - point[0], start[1] + to[1] - point[1], start[2]];
    } else {
      return null;
    }
    return {
      move: (to) => this.#change(poseFor(to), false),
      end: () => this.pose !== start && this.#change(this.pose, true),
    };
  }

  /** @param {Pose} pose @param {number} facing @returns {Pose} */
  #facing(pose, facing) {
    const about = this.pivot ?? pointAt(pose, this.centre);
    const [right, ahead] = localPoint(pose, about);
    return [...pointAt([...about, facing], [-right, -ahead]), ((facing % 360) + 360) % 360];
  }

  /** @param {Pose} pose @param {boolean} done */
  #change(pose, done) {
    this.set(pose);
    this.onChange(pose, done);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [x, y, facing] = this.pose;
    const arrow = ARROWS[event.key];
    const turn = { q: 1, e: -1 }[event.key.toLowerCase()] ?? (this.moves ? 0 : -(arrow?.[0] ?? 0));
    if (turn && this.turns) {
      this.#change(this.#facing(this.pose, facing + turn * (event.shiftKey ? 1 : 15)), true);
    } else if (arrow && this.moves) {
      const step = (event.shiftKey ? 1 : 10) * this.camera.scale;
      const [dx, dy] = this.camera.alongTable(arrow[0] * step, arrow[1] * step);
      this.#change([x + dx, y + dy, facing], true);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
}
