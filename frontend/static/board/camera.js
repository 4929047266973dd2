/** Which part of the table is in view, at what size, and from which side. */

import { bounds, RADIANS } from "./scene.js";

/** @import { Point } from "./scene.js" */

const MARGIN = 34; // millimetres beyond the mat, where labels may hang
const TOOLS = 56; // pixels more when zoomed in, so that an edge can come out from under the tools
const CLOSEST = 4; // pixels a millimetre
const FAR = 0.34; // below this, names give way to initials
const LABEL_SCALE = 0.8; // the least that a label's own millimetre takes on screen
const [WALL, WALL_LABEL_SCALE] = [1250, 1.05]; // a board this wide is read from across a room

export class Camera {
  /** @type {Point} */ centre = [0, 0];
  /** @type {Point} */ area = [900, 900];
  /** @type {Point} */ size = [1, 1];
  zoom = 1; // 1 shows the whole table
  flipped = false;
  onChange = () => {};
  #glide = 0;

  /** @param {SVGSVGElement} frame @param {SVGGElement} world */
  constructor(frame, world) {
    this.frame = frame;
    this.world = world;
    new ResizeObserver(() => this.measure()).observe(frame);
  }

  measure() {
    const { width, height } = this.frame.getBoundingClientRect();
    if (width && height) this.size = [width, height];
    this.apply();
  }

  /** @param {boolean} sideways */
  #fitting(sideways) {
    const [across, down] = sideways ? [this.area[1], this.area[0]] : this.area;
    return Math.min(this.size[0] / (across + 2 * MARGIN), this.size[1] / (down + 2 * MARGIN));
  }

  /** A long table stands on end in a tall window. */
  get sideways() {
    return this.#fitting(true) > 1.3 * this.#fitting(false);
  }

  /** Whether the whole table leaves more room at its sides than above it. */
  get roomBeside() {
    const [across, down] = this.sideways ? [this.area[1], this.area[0]] : this.area;
    return this.size[0] / this.size[1] > across / down;
  }

  /** Degrees clockwise on screen. */
  get turn() {
    return (this.flipped ? 180 : 0) + (this.sideways ? 90 : 0);
  }

  /** Pixels a millimetre. */
  get scale() {
    return this.#fitting(this.sideways) * this.zoom;
  }

  /** How pins are drawn from here. */
  get view() {
    const { scale, turn } = this;
    const least = this.size[0] > WALL ? WALL_LABEL_SCALE : LABEL_SCALE;
    const grow = Math.max(least / scale, Math.min(1, 1.15 / scale));
    return { turn, grow: Number(grow.toFixed(3)), far: scale < FAR };
  }

  /** Half of what is in view, along the table's own axes. @returns {Point} */
  get #reach() {
    const [across, down] = this.size.map((pixels) => pixels / this.scale / 2);
    return this.sideways ? [down, across] : [across, down];
  }

  apply() {
    this.zoom = Math.max(1, Math.min(this.zoom, CLOSEST / this.#fitting(this.sideways)));
    const { scale, turn } = this;
    const [x, y] = this.centre.map((value, axis) => {
      const half = this.area[axis] / 2;
      const clear = (Math.min(1, this.zoom - 1) * TOOLS) / scale;
      const slack = Math.max(0, half + MARGIN + clear - this.#reach[axis]);
      return Math.max(half - slack, Math.min(half + slack, value));
    });
    this.centre = [x, y];
    const middle = `translate(${this.size[0] / 2} ${this.size[1] / 2})`;
    const view = `rotate(${turn}) scale(${scale} ${-scale}) translate(${-x} ${-y})`;
    this.world.setAttribute("transform", `${middle} ${view}`);
    this.world.style.setProperty("--turn", `${turn}deg`);
    this.world.style.setProperty("--grow", String(this.view.grow));
    this.onChange();
  }

  /**
   * A movement on screen, in table millimetres.
   * @param {number} right
   * @param {number} down
   * @returns {Point}
   */
  alongTable(right, down) {
    const [cos, sin] = [Math.cos(this.turn * RADIANS), Math.sin(this.turn * RADIANS)];
    return [(right * cos + down * sin) / this.scale, (right * sin - down * cos) / this.scale];
  }

  /** @param {number} clientX @param {number} clientY @returns {Point} */
  toTable(clientX, clientY) {
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    const [x, y] = this.alongTable(clientX - left - width / 2, clientY - top - height / 2);
    return [this.centre[0] + x, this.centre[1] + y];
  }

  /** @param {number} right @param {number} down */
  pan(right, down) {
    cancelAnimationFrame(this.#glide);
    const [x, y] = this.alongTable(right, down);
    this.centre = [this.centre[0] - x, this.centre[1] - y];
    this.apply();
  }

  /** @param {number} factor @param {Point} [about] the table point that stays where it is */
  zoomBy(factor, about = this.centre) {
    cancelAnimationFrame(this.#glide);
    const most = CLOSEST / this.#fitting(this.sideways);
    const shrink = this.zoom / Math.max(1, Math.min(most, this.zoom * factor));
    const [x, y] = about.map((value, axis) => value + (this.centre[axis] - value) * shrink);
    this.centre = [x, y];
    this.zoom /= shrink;
    this.apply();
  }

  /** @param {Point[]} points */
  shows(points) {
    const reach = this.#reach;
    return points.every((p) => p.every((v, axis) => Math.abs(v - this.centre[axis]) < reach[axis]));
  }

  /**
   * Bring these points into view, no nearer than `nearest` pixels a millimetre.
   * @param {Point[]} points
   * @param {number} nearest
   */
  frameOn(points, nearest) {
    const { left, right, low, high, centre } = bounds(points);
    const reach = this.#reach;
    const room = Math.min(reach[0] / ((right - left) / 2 + 70), reach[1] / ((high - low) / 2 + 70));
    this.glideTo(centre, this.zoom * Math.min(room, nearest / this.scale));
  }

  /** @param {Point} centre @param {number} zoom */
  glideTo(centre, zoom) {
    cancelAnimationFrame(this.#glide);
    const [from, fromZoom, started] = [this.centre, this.zoom, performance.now()];
    const tick = () => {
      const t = prefersStillness() ? 1 : Math.min(1, (performance.now() - started) / 260);
      const eased = t * (2 - t);
      const [x, y] = from.map((value, axis) => value + (centre[axis] - value) * eased);
      this.centre = [x, y];
      this.zoom = fromZoom + (Math.max(1, zoom) - fromZoom) * eased;
      this.apply();
      if (t < 1) this.#glide = requestAnimationFrame(tick);
    };
    tick();
  }
}

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
