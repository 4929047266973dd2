/** A round, enlarged view of what a finger hides, held clear of the finger. */

import { h } from "../site/dom.js";

/** @typedef {[number, number]} Point On screen, unless it says otherwise. */

const SIZE = 128;
const LIFT = 104; // from the finger to the middle of the glass
const GAP = 5; // left open in the cross hairs, so that the point itself can be seen

export class Magnifier {
  #canvas = h("canvas.magnifier", { hidden: true, "aria-hidden": "true" });

  /** @param {number} power */
  constructor(power) {
    this.power = power;
    this.#canvas.width = this.#canvas.height = Math.round(SIZE * devicePixelRatio);
    document.body.append(this.#canvas);
  }

  /**
   * @param {object} view
   * @param {HTMLImageElement} view.image
   * @param {DOMMatrix} view.onScreen From the image's own pixels.
   * @param {Point} view.focus What the cross hairs are on.
   * @param {Point} [view.finger] If it is not at the focus.
   * @param {Point} [view.from] The other end of a line to the focus.
   */
  show({ image, onScreen, focus, finger = focus, from }) {
    const pen = this.#canvas.getContext("2d");
    if (!pen || !image.naturalWidth) return;
    const glass = new DOMMatrix().scale(this.#canvas.width / SIZE).translate(SIZE / 2, SIZE / 2);
    pen.setTransform(glass);
    pen.clearRect(-SIZE, -SIZE, 2 * SIZE, 2 * SIZE);
    pen.setTransform(glass.scale(this.power).translate(-focus[0], -focus[1]).multiply(onScreen));
    pen.drawImage(image, 0, 0);
    pen.setTransform(glass);
    const arms = `M${GAP} 0H${SIZE}M${-GAP} 0H${-SIZE}M0 ${GAP}V${SIZE}M0 ${-GAP}V${-SIZE}`;
    /** @type {(path: string, colour: string, width: number) => void} */
    const line = (path, colour, width) => {
      pen.strokeStyle = colour;
      pen.lineWidth = width;
      pen.stroke(new Path2D(path));
    };
    line(arms, "#14171f99", 3);
    line(arms, "#fff", 1);
    if (from) line(`M0 0L${from.map((v, axis) => (v - focus[axis]) * this.power)}`, "#ffd45e", 2);
    this.#standBy(finger);
  }

  /** Above the finger, or beside it at the top of the screen. @param {Point} finger */
  #standBy([x, y]) {
    const half = SIZE / 2;
    const top = Math.max(half, y - LIFT);
    const aside = Math.sqrt(Math.max(0, LIFT ** 2 - (y - top) ** 2));
    const left = x + (x > innerWidth / 2 ? -aside : aside);
    this.#canvas.style.left = `${Math.max(half, Math.min(innerWidth - half, left)) - half}px`;
    this.#canvas.style.top = `${top - half}px`;
    this.#canvas.hidden = false;
  }

  hide() {
    this.#canvas.hidden = true;
  }
}
