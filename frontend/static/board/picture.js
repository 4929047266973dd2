/** A group of SVG elements that shows one list of shapes after another, by changing only what differs. */

import { setText, svg } from "../site/dom.js";
import { pointAt } from "./scene.js";
import { sketchOf } from "./sketch.js";
import { poseTransform } from "./transforms.js";

/**
 * @import { Pin, Pose, Shape } from "./scene.js"
 * @import { Part } from "./sketch.js"
 * @typedef {{ turn: number, grow: number, far: boolean }} View what keeps a pin upright and readable
 * @typedef {{ element: SVGElement, part: Part }} Drawn
 */

export class Picture {
  node = svg("g");
  /** @type {Shape[]} */ #shapes = [];
  /** @type {Drawn[]} */ #paths = [];
  /** @type {Drawn[]} */ #texts = [];
  /** @type {Pin[]} */ #pins = [];
  /** @type {Picture[]} */ #pinned = [];
  #transform = "";

  /** Its pins appear with `stand`. @param {Shape[]} shapes */
  draw(shapes) {
    if (shapes === this.#shapes) return this;
    this.#shapes = shapes;
    const { paths, texts, pins } = sketchOf(shapes);
    const firstPin = this.#pinned[0]?.node ?? null;
    this.#patch("text", this.#texts, texts, firstPin);
    this.#patch("path", this.#paths, paths, this.#texts[0]?.element ?? firstPin);
    this.#pins = pins;
    return this;
  }

  /** @param {string} transform */
  place(transform) {
    if (transform !== this.#transform) this.node.setAttribute("transform", transform);
    this.#transform = transform;
  }

  /**
   * Stand it at a pose, with its pins upright. What is all pins is not turned and turned back, as
   * the browser would set its words again.
   * @param {Pose} pose
   * @param {View} view
   */
  stand([x, y, facing], { turn, grow, far }) {
    const turned = sketchOf(this.#shapes).paths.length ? facing : 90;
    this.place(poseTransform([x, y, turned]));
    const upright = `rotate(${90 - turned + turn}) scale(${grow} ${-grow})`;
    let count = 0;
    for (const { at, art: shapes, seen, lean = [0, 0] } of this.#pins) {
      if (seen === (far ? "near" : "far")) continue;
      if (count === this.#pinned.length) {
        this.#pinned.push(new Picture());
        this.node.append(this.#pinned[count].node);
      }
      const middle = pointAt(
        [0, 0, 90 + facing - turned],
        [at[0] + lean[0] * grow, at[1] + lean[1] * grow],
      );
      const across = middle.map((value) => value.toFixed(1));
      this.#pinned[count++].draw(shapes).place(`translate(${across}) ${upright}`);
    }
    while (this.#pinned.length > count) this.#pinned.pop()?.node.remove();
  }

  /**
   * Elements that are left over are emptied, and kept for the next shapes.
   * @param {"path" | "text"} tag
   * @param {Drawn[]} drawn
   * @param {Part[]} parts
   * @param {Node | null} next
   */
  #patch(tag, drawn, parts, next) {
    while (drawn.length < parts.length) {
      drawn.push({ element: this.node.insertBefore(svg(tag), next), part: { attributes: {} } });
    }
    drawn.forEach((each, index) => {
      const { attributes, words } = each.part;
      if (index < parts.length) change(each, parts[index]);
      else if (attributes.d || words) change(each, { attributes: { ...attributes, d: undefined } });
    });
  }
}

/** @param {Drawn} drawn @param {Part} part */
function change(drawn, part) {
  const [element, old, { attributes, words }] = [drawn.element, drawn.part.attributes, part];
  for (const name in old) {
    if (attributes[name] === undefined && old[name] !== undefined) element.removeAttribute(name);
  }
  for (const name in attributes) {
    const value = attributes[name];
    if (value !== undefined && value !== old[name]) element.setAttribute(name, String(value));
  }
  if (words !== drawn.part.words) setText(element, words ?? "");
  drawn.part = part;
}
