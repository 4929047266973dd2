/**
 * Marking points on a photo. A press puts a pin under the finger, and a slide then moves it at the
 * magnifier's pace, so a point is set far more finely than a finger can land.
 *
 * It knows nothing of what the points mean. They are fractions of the photo's width and height.
 */

import { h } from "../site/dom.js";
import { nearestFeature } from "./corner-finder.js";
import { Magnifier } from "./magnifier.js";

/** @typedef {[number, number]} Point */

const POWER = 5;
const PULL = 6; // pixels from which a corner draws a tap to itself
const SLIP = 4; // pixels that a finger may move in what is still a tap
const BEYOND = 0.05; // how far outside the photo a pin may go
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class PointMarker {
  /** A pin has been let go of. @type {(byPointer: boolean) => void} */
  onChange = () => {};
  /** Whether a press takes the next pin in order, and not the nearest that is not yet set. */
  inOrder = false;
  /** Whether a tap goes to the corner or edge beside it. A slide always stays where it ends. */
  findsCorners = false;
  /** Pixels within which a press takes hold of a pin that is set. */
  grab = 22;
  /** @type {Point[]} */ points = [];
  /** Which pins the person has set; the others are only suggestions. @type {boolean[]} */
  set = [];
  /** @type {HTMLElement[]} */ #pins = [];
  #magnifier = new Magnifier(POWER);
  #image;
  #sheet;

  /**
   * @param {HTMLElement} element
   * @param {{url: string, width: number, height: number, description: string}} photo
   */
  constructor(element, { url, width, height, description }) {
    this.#image = h("img", { src: url, width, height, alt: description, draggable: "false" });
    this.#sheet = h(".marking-sheet", this.#image);
    this.#sheet.style.setProperty("--shape", String(width / height));
    element.classList.add("marking");
    element.replaceChildren(this.#sheet);
    // Safari 15 has no container units.
    const fit = () => this.#sheet.style.setProperty("--room-height", `${element.clientHeight}px`);
    new ResizeObserver(fit).observe(element);
    fit();
    element.addEventListener("pointerdown", (event) => this.#press(element, event));
    element.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /**
   * @param {Point[]} points
   * @param {string[]} names
   * @param {number | boolean[]} [set] How many already are, or which.
   */
  suggest(points, names, set = 0) {
    this.points = [...points];
    this.set = points.map((_, index) => (Array.isArray(set) ? set[index] : index < set));
    this.#pins = names.map((name, index) =>
      h(
        "button.marking-pin",
        {
          type: "button",
          "aria-label": name,
          keydown: (/** @type {KeyboardEvent} */ event) => this.#nudge(index, event),
          blur: () => this.#magnifier.hide(),
        },
        h("span", String(index + 1)),
      ),
    );
    this.#sheet.replaceChildren(this.#image, ...this.#pins);
    this.#draw();
  }

  #draw() {
    for (const [index, pin] of this.#pins.entries()) {
      [pin.style.left, pin.style.top] = this.points[index].map((part) => `${100 * part}%`);
      pin.classList.toggle("set", this.set[index]);
    }
    this.#sheet.classList.toggle("numbered", this.inOrder);
  }

  /** @param {Point} point @returns {Point} */
  #onScreen([u, v]) {
    const { left, top, width, height } = this.#image.getBoundingClientRect();
    return [left + u * width, top + v * height];
  }

  /** @param {number} index @param {Point} to On screen. @param {Point} [finger] */
  #move(index, to, finger) {
    const { left, top, width, height } = this.#image.getBoundingClientRect();
    const kept = (/** @type {number} */ part) => Math.max(-BEYOND, Math.min(1 + BEYOND, part));
    this.points[index] = [kept((to[0] - left) / width), kept((to[1] - top) / height)];
    this.set[index] = true;
    this.#draw();
    const onScreen = new DOMMatrix().translate(left, top).scale(width / this.#image.naturalWidth);
    const focus = this.#onScreen(this.points[index]);
    this.#magnifier.show({ image: this.#image, onScreen, focus, finger });
  }

  /** @param {number} index */
  #findCorner(index) {
    const { naturalWidth: width, naturalHeight: height } = this.#image;
    const [u, v] = this.points[index];
    const reach = (PULL * width) / this.#image.getBoundingClientRect().width;
    const [x, y] = nearestFeature(this.#image, [u * width, v * height], reach);
    this.points[index] = [x / width, y / height];
    this.#draw();
  }

  /** Which pin a press means, and where that pin starts from. @param {Point} at */
  #meant(at) {
    const pins = this.points.map((point, index) => {
      const place = this.#onScreen(point);
      return { index, place, gap: Math.hypot(place[0] - at[0], place[1] - at[1]) };
    });
    const nearest = [...pins].sort((a, b) => a.gap - b.gap);
    const held = nearest.find(({ index, gap }) => this.set[index] && gap < this.grab);
    const next = (this.inOrder ? pins : nearest).find(({ index }) => !this.set[index]);
    return held ?? { index: (next ?? nearest[0]).index, place: at };
  }

  /** @param {HTMLElement} element @param {PointerEvent} down */
  #press(element, down) {
    if (down.button !== 0 || !down.isPrimary) return;
    const { index, place } = this.#meant([down.clientX, down.clientY]);
    const was = { point: this.points[index], set: this.set[index] };
    const follow = (/** @type {PointerEvent} */ { clientX: x, clientY: y, isPrimary }) => {
      const [right, lower] = [(x - down.clientX) / POWER, (y - down.clientY) / POWER];
      if (isPrimary) this.#move(index, [place[0] + right, place[1] + lower], [x, y]);
    };
    const over = new AbortController();
    const release = (/** @type {PointerEvent} */ event) => {
      if (!event.isPrimary) return;
      over.abort();
      const slid = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > SLIP;
      if (this.findsCorners && !slid && !was.set) this.#findCorner(index);
      this.#magnifier.hide();
      if (event.type === "pointerup") return this.onChange(true);
      this.points[index] = was.point;
      this.set[index] = was.set;
      this.#draw();
    };
    element.setPointerCapture(down.pointerId);
    element.addEventListener("pointermove", follow, { signal: over.signal });
    element.addEventListener("pointerup", release, { signal: over.signal });
    element.addEventListener("pointercancel", release, { signal: over.signal });
    follow(down);
  }

  /** @param {number} index @param {KeyboardEvent} event */
  #nudge(index, event) {
    const way = ARROWS[event.key];
    if (!way) return;
    event.preventDefault();
    const [x, y] = this.#onScreen(this.points[index]);
    const step = event.shiftKey ? 12 : 0.5;
    this.#move(index, [x + way[0] * step, y + way[1] * step]);
    this.onChange(false);
  }
}
