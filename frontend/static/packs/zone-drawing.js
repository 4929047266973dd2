/** Drawing a deployment's zones on the mat. The form's fields hold them, and can be typed too. */

import { byId, fill, svg } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { control } from "./numbers.js";
import { ZoneRow } from "./zone-row.js";

/** @import {Box} from "./zone-row.js" */
/** @typedef {[number, number]} Point */

const STEP = 0.5; // range segments
const REACH = 18; // pixels within which a press takes hold of a corner
const MARGIN = 0.5;

const form = /** @type {HTMLFormElement} */ (byId("deployment"));
const mat = byId("mat");
const [length, depth] = [Number(mat.dataset.length), Number(mat.dataset.depth)];
const rows = [...form.querySelectorAll("[data-zone]")].map(
  (element) => new ZoneRow(/** @type {HTMLElement} */ (element), form, length),
);
const picture = svg("svg", {
  viewBox: [-MARGIN, -MARGIN, length + 2 * MARGIN, depth + 2 * MARGIN].join(" "),
  role: "img",
  "aria-label": gettext("The zones, with red nearest"),
});
const mirrored = () => control(form, "same").checked;
const pen = () => (mirrored() ? "red" : control(form, "pen").value);

/** To or from the picture, in which red is nearest. @param {Point} point @param {string} colour */
function turned([x, y], colour) {
  return /** @type {Point} */ (colour === "red" ? [x, depth - y] : [length - x, y]);
}

/** @param {Box} box @returns {Point[]} */
function cornersOf({ left, near, right, far }) {
  return [
    [left, near],
    [right, near],
    [right, far],
    [left, far],
  ];
}

/** @param {Box} box @param {string} colour @param {string} label Empty for a mirror image. */
function shape(box, colour, label) {
  const corners = cornersOf(box).map((corner) => turned(corner, colour));
  const [x, y] = turned([(box.left + box.right) / 2, (box.near + box.far) / 2], colour);
  return svg(
    "g",
    { class: colour },
    svg("polygon", { points: corners.join(" ") }),
    label && corners.map(([cx, cy]) => svg("circle", { cx, cy, r: 0.2 })),
    svg("text", { x, y }, label),
  );
}

function grid() {
  const upTo = (/** @type {number} */ end) => [...Array(Math.floor(end) + 1).keys()];
  const across = upTo(length / 2).map((x) => `M${x} 0V${depth}M${length - x} 0V${depth}`);
  const along = upTo(depth / 2).map((y) => `M0 ${y}H${length}M0 ${depth - y}H${length}`);
  return svg("path", { class: "grid-lines", d: [...across, ...along].join("") });
}

function draw() {
  const shapes = rows.map((row) => {
    const { box, colour } = row;
    if (!box || (mirrored() && colour === "blue")) return null;
    const own = shape(box, colour, row.element.dataset.number ?? "");
    return [own, mirrored() && shape(box, "blue", "")];
  });
  fill(picture, svg("rect", { class: "ground", width: length, height: depth }), grid(), shapes);
  for (const part of form.querySelectorAll("[data-unless-same]")) {
    /** @type {HTMLElement} */ (part).hidden = mirrored();
  }
}

/** To half a segment from the nearer edge, as a ruler is laid. @param {number} at @param {number} side */
function snapped(at, side) {
  const fromEdge = Math.max(0, Math.round(Math.min(at, side - at) / STEP) * STEP);
  return at < side / 2 ? fromEdge : side - fromEdge;
}

/** Where a span of that size starts. @param {number} start @param {number} size @param {number} side */
function slid(start, size, side) {
  const spare = Math.max(0, side - size);
  return Math.abs(start - spare / 2) < STEP / 2 ? spare / 2 : snapped(start, spare);
}

/** @param {Point} from @param {Point} to @returns {Box?} */
function between(from, to) {
  const [left, right] = [from[0], snapped(to[0], length)].sort((a, b) => a - b);
  // A zone's depth is measured from its owner's edge, even past the middle.
  const y = to[1] > depth - STEP ? depth : Math.max(0, Math.round(to[1] / STEP) * STEP);
  const [near, far] = [from[1], y].sort((a, b) => a - b);
  return right - left >= STEP && far - near >= STEP ? { left, near, right, far } : null;
}

/**
 * What a press takes hold of, and where it then leaves the box.
 * @param {Point} at In the picture.
 * @param {number} reach
 * @returns {{row: ZoneRow, dragged: (to: Point) => Box?} | undefined}
 */
function grip(at, reach) {
  const drawn = rows.filter((row) => row.box && !(mirrored() && row.colour === "blue"));
  drawn.sort((a, b) => Number(b.colour === pen()) - Number(a.colour === pen()));
  for (const row of drawn) {
    const [box, [x, y]] = [/** @type {Box} */ (row.box), turned(at, row.colour)];
    const corners = cornersOf(box);
    const gaps = corners.map((corner) => Math.hypot(corner[0] - x, corner[1] - y));
    const nearest = gaps.indexOf(Math.min(...gaps));
    if (gaps[nearest] < reach) {
      return { row, dragged: (to) => between(corners[(nearest + 2) % 4], to) };
    }
    if (box.left <= x && x <= box.right && box.near <= y && y <= box.far) {
      const [wide, deep] = [box.right - box.left, box.far - box.near];
      const dragged = (/** @type {Point} */ to) => {
        const left = slid(box.left + to[0] - x, wide, length);
        const near = slid(box.near + to[1] - y, deep, depth);
        return { left, near, right: left + wide, far: near + deep };
      };
      return { row, dragged };
    }
  }
  const row = freeRow(pen());
  const [x, y] = turned(at, pen());
  return row && { row, dragged: (to) => between([snapped(x, length), snapped(y, depth)], to) };
}

/** @param {string} colour */
function freeRow(colour) {
  return rows.find((row) => row.colour === colour && row.blank);
}

/** @param {PointerEvent} down */
function press(down) {
  const matrix = picture.getScreenCTM()?.inverse();
  if (!matrix || down.button !== 0 || !down.isPrimary) return;
  /** @type {(event: PointerEvent) => Point} */
  const inPicture = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(matrix);
    return [x, y];
  };
  const held = grip(inPicture(down), REACH * matrix.a);
  if (!held) return;
  const over = new AbortController();
  const follow = (/** @type {PointerEvent} */ event) => {
    const box = event.isPrimary && held.dragged(turned(inPicture(event), held.row.colour));
    if (!box) return;
    held.row.box = box;
    held.row.element.hidden = false;
    draw();
  };
  picture.setPointerCapture(down.pointerId);
  picture.addEventListener("pointermove", follow, { signal: over.signal });
  picture.addEventListener("lostpointercapture", () => over.abort(), { signal: over.signal });
}

for (const row of rows) {
  row.element.hidden = row.blank;
  row.showFields();
  row.anchor.addEventListener("change", () => row.showFields());
  row.element.querySelector("[data-remove]")?.addEventListener("click", () => {
    row.box = null;
    row.element.hidden = true;
    draw();
  });
}
for (const button of form.querySelectorAll("[data-add]")) {
  button.addEventListener("click", () => {
    const row = freeRow(button.getAttribute("data-add") ?? "");
    if (!row) return;
    row.box = { left: 0, near: 0, right: 4, far: 2 };
    row.element.hidden = false;
    row.anchor.focus();
    draw();
  });
}
control(form, "same").addEventListener("change", () => {
  const [red, blue] = ["red", "blue"].map((c) => rows.filter((row) => row.colour === c));
  if (mirrored() || !blue.every((row) => row.blank)) return;
  for (const [index, row] of blue.entries()) {
    row.box = red[index].box;
    row.element.hidden = row.blank;
  }
});
form.addEventListener("input", draw);
form.addEventListener("change", draw);
picture.addEventListener("pointerdown", press);
mat.append(picture);
draw();
