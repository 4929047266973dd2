/** The items on the table as SVG: only what changed is redrawn, and moves are played through. */

import { setText, svg } from "../site/dom.js";
import { crowdedTags } from "./crowded-tags.js";
import { Picture } from "./picture.js";
import { poseAlong } from "./scene.js";

/**
 * @import { View } from "./picture.js"
 * @import { Item, Items, Motion, Pose } from "./scene.js"
 * @typedef {{ item: Item, pose: Pose, picture: Picture, title?: SVGTitleElement }} Drawn
 */

const KINDS = ["ground", "zone", "terrain", "sign", "trace", "unit", "marker", "mark", "label"];
const MOVE_MILLISECONDS = 520;
const OUT_OF_SIGHT = "translate(-100000 0)";

export class Stage {
  /** @type {Record<string, SVGGElement>} */
  layers = Object.fromEntries(KINDS.map((kind) => [kind, svg("g", { class: `layer ${kind}s` })]));
  /** @type {Map<string, Drawn>} */
  #drawn = new Map();
  /** @type {Map<string, Drawn>} */
  #parked = new Map();
  /** @type {View} */
  #view = { turn: 0, grow: 1, far: false };
  #interrupt = () => {};

  /** @param {Items} items */
  draw(items) {
    for (const [id, drawn] of this.#drawn) {
      if (items[id]?.kind !== drawn.item.kind) this.#park(id, drawn);
    }
    for (const id in items) {
      const item = items[id];
      const drawn = this.#drawn.get(id);
      if (drawn?.item !== item) this.#drawItem(drawn ?? this.#add(id, item), item);
    }
    this.#thinTags();
  }

  /** @param {View} view */
  seenFrom(view) {
    const { turn, grow, far } = this.#view;
    if (view.turn === turn && view.grow === grow && view.far === far) return;
    this.#view = view;
    for (const { picture, pose } of this.#drawn.values()) picture.stand(pose, view);
    this.#thinTags();
  }

  #thinTags() {
    const traces = [...this.#drawn.values()].filter(({ item }) => item.kind === "trace");
    const crowded = crowdedTags(
      traces.map(({ item }) => item),
      this.#view,
    );
    for (const { item, picture } of traces) {
      picture.node.classList.toggle("crowded", crowded.includes(item));
    }
  }

  /**
   * What has left the table waits out of sight, since a jump back would have to build and style it
   * all again. So would `display: none`.
   * @param {string} id
   * @param {Drawn} drawn
   */
  #park(id, drawn) {
    const { picture, title, item } = drawn;
    picture.place(OUT_OF_SIGHT);
    picture.node.removeAttribute("data-id");
    picture.node.ariaHidden = "true";
    if (title) setText(title, "");
    this.#drawn.delete(id);
    this.#parked.set(`${item.kind} ${id}`, drawn);
  }

  /** @param {string} id @param {Item} item */
  #add(id, item) {
    const parked = this.#parked.get(`${item.kind} ${id}`);
    const drawn = parked ?? { item, pose: item.pose, picture: new Picture() };
    const { node } = drawn.picture;
    node.setAttribute("data-id", id);
    node.ariaHidden = null;
    if (!parked) this.layers[item.kind].append(node);
    this.#drawn.set(id, drawn);
    return drawn;
  }

  /** @param {Drawn} drawn @param {Item} item */
  #drawItem(drawn, item) {
    drawn.item = item;
    if (item.title) drawn.title ??= drawn.picture.node.appendChild(svg("title"));
    if (drawn.title) setText(drawn.title, item.title ?? "");
    drawn.picture.draw(item.art);
    this.#stand(drawn, item.pose);
  }

  /** @param {Drawn} drawn @param {Pose} pose */
  #stand(drawn, pose) {
    drawn.pose = pose;
    drawn.picture.stand(pose, this.#view);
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
      if (drawn) this.#stand(drawn, pose ?? drawn.item.pose);
    }
  }
}
