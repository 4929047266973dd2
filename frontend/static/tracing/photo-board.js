/** The board with a straightened photo under it, on which a finger draws strokes. */

import { Board } from "../board/board.js";
import { bounds, distance, outlineOnTable, pointAt } from "../board/scene.js";
import { Magnifier } from "../marking/magnifier.js";
import { h, svg } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { toast } from "../site/toast.js";

/** @import {Drag} from "../board/gestures.js" */
/** @import {Item, Point, Scene} from "../board/scene.js" */
/** @import {Stroke} from "./types.js" */

const POWER = 3;
const SLOP = 3; // pixels by which a careful finger misses
const TAP = 8; // pixels: a shorter stroke is a tap
const SETTLING = 14; // pixels within which a finger is still finding the first corner
const PAUSE = 300; // milliseconds of rest there that move the stroke's start

/** The photo, lying on the mat. @param {Point} area @param {string} url */
export function photoOnMat([width, height], url) {
  const transform = `translate(0 ${height}) scale(1 -1)`;
  return svg("image", { href: url, width, height, transform, preserveAspectRatio: "none" });
}

/** A unit's or a piece's edge, with nothing inside to hide the photo. @param {Item} item @param {string} kind */
export function tracedOutline(item, kind) {
  const { left, right } = bounds(item.outline ?? []);
  /** @type {Point[]} */
  const front = [
    [left, 0],
    [-7, 0],
    [0, 9],
    [7, 0],
    [right, 0],
  ];
  return svg(
    "g",
    { class: `traced ${kind} side-${item.seat ?? (item.kind === "unit" ? 0 : "none")}` },
    svg("polygon", { points: outlineOnTable(item).join(" ") }),
    item.kind === "unit" &&
      svg("polyline", { points: front.map((point) => pointAt(item.pose, point)).join(" ") }),
  );
}

export class PhotoBoard extends Board {
  /** How long a stroke is expected to be, in millimetres; 0 while none is wanted. */
  strokeLength = 0;
  /** @type {(stroke: Stroke) => void} */ onStroke = () => {};
  photoUrl = "";
  #image = new Image();
  #underlay = svg("g");
  #outlines = svg("g");
  #line = svg("polyline", { class: "stroke" });
  #magnifier = new Magnifier(POWER);

  /** @param {HTMLElement} element @param {number} seat */
  constructor(element, seat) {
    super(element, { seat, arrowsPan: false });
    this.frame.querySelector(".layer.grounds")?.after(this.#underlay);
    this.overlay.append(this.#outlines, this.#line);
    this.frame.addEventListener("contextmenu", (event) => event.preventDefault());
    this.onPress = (/** @type {Point} */ point) => (this.strokeLength ? this.#stroke(point) : null);
  }

  /** @param {Point} area @param {string} url */
  setPhoto(area, url) {
    this.photoUrl = this.#image.src = url;
    this.#underlay.replaceChildren(photoOnMat(area, url));
    this.frame.classList.add("over-photo");
    const spinner = h("span.spinner");
    this.frame.after(spinner);
    this.#image
      .decode()
      .catch(() => {
        if (url === this.photoUrl) toast(gettext("The photo could not be loaded."), "error");
      })
      .finally(() => spinner.remove());
  }

  /** @param {Scene} scene @param {(id: string) => string} kindOf A class for each outline. */
  trace(scene, kindOf) {
    this.show(scene);
    const things = Object.entries(scene.items).filter(([, item]) => item.outline?.length);
    this.#outlines.replaceChildren(...things.map(([id, item]) => tracedOutline(item, kindOf(id))));
  }

  /** @param {Point} from @param {Point} to */
  #draw(from, to) {
    this.#line.setAttribute("points", `${from} ${to}`);
    const world = DOMMatrix.fromMatrix(this.overlay.getScreenCTM() ?? undefined);
    const [width, height] = this.camera.area;
    const { naturalWidth, naturalHeight } = this.#image;
    const onScreen = world
      .translate(0, height)
      .scale(width / naturalWidth, -height / naturalHeight);
    const [start, focus] = [from, to].map(([x, y]) => {
      const seen = world.transformPoint({ x, y });
      return /** @type {Point} */ ([seen.x, seen.y]);
    });
    this.#magnifier.show({ image: this.#image, onScreen, focus, from: start });
  }

  /** A drag that goes on far past the expected length moves the view. @param {Point} pressed @returns {Drag} */
  #stroke(pressed) {
    const { camera } = this;
    const longest = 1.5 * this.strokeLength + 40 / camera.scale;
    let [start, last, lastAt, panning] = [pressed, pressed, performance.now(), false];
    const cancel = () => {
      this.#line.removeAttribute("points");
      this.#magnifier.hide();
    };
    const move = (/** @type {Point} */ point) => {
      const rested = performance.now() - lastAt > PAUSE;
      if (rested && distance(last, pressed) * camera.scale < SETTLING) start = last;
      [last, lastAt] = [point, performance.now()];
      panning ||= distance(start, point) > longest;
      if (!panning) return this.#draw(start, point);
      cancel();
      const [x, y] = camera.centre;
      camera.centre = [x + start[0] - point[0], y + start[1] - point[1]];
      camera.apply();
    };
    const end = (/** @type {Point} */ point) => {
      cancel();
      if (panning) return;
      if (distance(start, point) * camera.scale < TAP) this.onTap(this.hit(point));
      else this.onStroke({ start, end: point, slop: Math.min(30, SLOP / camera.scale) });
    };
    this.#draw(start, start);
    return { move, end, cancel };
  }
}
