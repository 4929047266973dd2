/** The items on the table as SVG: only what changed is redrawn, and moves are played through. */

import { poseAlong } from "./scene.js";
import { lean, shapeElement, stampPlace, stand, svg } from "./shapes.js";

/** @import { Item, Items, Motion, Pose, Shape } from "./scene.js" */

const KINDS = ["ground", "zone", "terrain", "trace", "unit", "marker", "mark", "label"];
const MOVE_MILLISECONDS = 520;

export class Stage {
  /** @type {Record<string, SVGGElement>} */
  layers = Object.fromEntries(KINDS.map((kind) => [kind, svg("g", { class: `${kind}s` })]));
  /** @type {Map<string, { item: Item, node: SVGGElement }>} */
  #drawn = new Map();
  #interrupt = () => {};

  /** @param {Items} items */
  draw(items) {
    for (const [id, { item, node }] of this.#drawn) {
      if (items[id]?.kind !== item.kind) {
        node.remove();
        this.#drawn.delete(id);
      }
    }
    for (const [id, item] of Object.entries(items)) this.#drawItem(id, item);
  }

  /** @param {string} id */
  node(id) {
    return this.#drawn.get(id)?.node;
  }

  /** @param {string} id @param {Item} item */
  #drawItem(id, item) {
    const old = this.#drawn.get(id);
    if (old?.item === item) return;
    const node = old?.node ?? this.layers[item.kind].appendChild(svg("g", { "data-id": id }));
    if (old?.item.art !== item.art) redraw(node, old?.item.art ?? [], item.art);
    if (old?.item.title !== item.title) {
      node.querySelector(":scope > title")?.remove();
      if (item.title) node.append(svg("title", {}, item.title));
    }
    if (!old || !same(old.item.pose, item.pose)) stand(node, item.pose, item.kind !== "unit");
    this.#drawn.set(id, { item, node });
  }

  /** Cut short whatever is moving. */
  settle() {
    this.#interrupt();
  }

  /**
   * Resolves to whether the motions ran to their end. Either way, units are left as drawn.
   * @param {Motion[]} motions
   * @param {number} speed
   * @returns {Promise<boolean>}
   */
  animate(motions, speed) {
    const each = Math.min(MOVE_MILLISECONDS, (4 * MOVE_MILLISECONDS) / motions.length) / speed;
    const started = performance.now();
    return new Promise((resolve) => {
      let frame = 0;
      const finish = (/** @type {boolean} */ completed) => {
        cancelAnimationFrame(frame);
        clearTimeout(hiddenTab);
        this.#interrupt = () => {};
        for (const { unit } of motions) this.#move(unit, null);
        resolve(completed);
      };
      const tick = () => {
        const progress = (performance.now() - started) / each;
        if (progress >= motions.length) return finish(true);
        motions.slice(0, Math.floor(progress) + 1).forEach(({ unit, poses }, index) => {
          const t = Math.min(1, progress - index);
          this.#move(unit, poseAlong(poses, t * t * (3 - 2 * t)));
        });
        frame = requestAnimationFrame(tick);
      };
      // A hidden tab gets no frames.
      const hiddenTab = setTimeout(() => finish(true), each * motions.length + 200);
      this.#interrupt = () => finish(false);
      tick();
    });
  }

  /** @param {string} unit @param {Pose | null} pose */
  #move(unit, pose) {
    for (const id of [unit, `label:${unit}`]) {
      const drawn = this.#drawn.get(id);
      if (drawn) stand(drawn.node, pose ?? drawn.item.pose, id !== unit);
    }
  }
}

/**
 * Keep the elements whose shapes are unchanged: making and styling new ones is most of a step.
 * @param {Element} parent whose first children draw `before`
 * @param {Shape[]} before
 * @param {Shape[]} after
 */
function redraw(parent, before, after) {
  const elements = [...parent.children];
  const next = elements[before.length] ?? null;
  after.forEach((shape, index) => {
    const [was, element] = [before[index], elements[index]];
    if (!was) {
      parent.insertBefore(shapeElement(shape), next);
    } else if (was.shape === "pin" && shape.shape === "pin" && was.seen === shape.seen) {
      const inner = /** @type {SVGElement} */ (element.firstElementChild);
      if (!same(was.at, shape.at)) element.setAttribute("transform", `translate(${shape.at})`);
      if (!same(was.lean, shape.lean)) lean(inner, shape.lean);
      redraw(inner, was.art, shape.art);
    } else if (was.shape === "stamp" && shape.shape === "stamp" && was.name === shape.name) {
      if (!same(was, shape)) element.setAttribute("transform", stampPlace(shape));
    } else if (!same(was, shape)) {
      element.replaceWith(shapeElement(shape));
    }
  });
  for (const element of elements.slice(after.length, before.length)) element.remove();
}

/** @param {unknown} a @param {unknown} b */
function same(a, b) {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}
