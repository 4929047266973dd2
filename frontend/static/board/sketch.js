/**
 * A scene's shapes as few SVG paths as will draw them. A browser styles, lays out and paints
 * element by element, so a unit of forty figures is a dozen paths, and no `<use>`.
 *
 * @import { Paint, Pin, Shape } from "./scene.js"
 * @typedef {Record<string, string | number | undefined>} Attributes
 * @typedef {{ attributes: Attributes, words?: string }} Part
 * @typedef {{ paths: Part[], texts: Part[], pins: Pin[] }} Sketch painted in that order
 */

import { iconPath } from "./icons.js";

/** @type {WeakMap<Shape[], Sketch>} */
const sketches = new WeakMap();
/** @type {Map<string, Attributes[]>} */
const stamps = new Map();

/** @param {Shape[]} shapes */
export function sketchOf(shapes) {
  let sketch = sketches.get(shapes);
  if (!sketch) {
    sketch = sketched(shapes);
    sketches.set(shapes, sketch);
  }
  return sketch;
}

/** @param {Shape[]} shapes @returns {Sketch} */
function sketched(shapes) {
  /** @type {Sketch} */
  const sketch = { paths: [], texts: [], pins: [] };
  /** The paths of each stamp, in the run of stamps being read. @type {Map<string, Part[]>} */
  const run = new Map();
  for (const shape of shapes) {
    if (shape.shape !== "stamp") run.clear();
    if (shape.shape === "stamp") addStamp(sketch.paths, run, shape);
    else if (shape.shape === "pin") sketch.pins.push(shape);
    else if (shape.shape === "text") sketch.texts.push(text(shape));
    else if (shape.shape === "icon") sketch.paths.push(icon(shape));
    else addOutline(sketch.paths, outline(shape), shape);
  }
  return sketch;
}

/** @param {Extract<Shape, { shape: "polygon" | "line" | "disc" | "box" }>} shape */
function outline(shape) {
  if ("points" in shape) return `M${shape.points.join(" ")}${shape.shape === "line" ? "" : "z"}`;
  const [[x, y], r] = [shape.at, shape.radius];
  const [across, down] =
    "size" in shape ? shape.size.map((side) => hundredths(side - 2 * r)) : [0, 0];
  const bend = `a${r} ${r} 0 0 1 `;
  const top = `M${hundredths(x - across / 2)} ${hundredths(y - down / 2 - r)}h${across}`;
  const right = `${bend}${r} ${r}v${down}${bend}${-r} ${r}`;
  return `${top}${right}h${-across}${bend}${-r} ${-r}v${-down}${bend}${r} ${-r}z`;
}

/** @param {number} value */
function hundredths(value) {
  return Math.round(value * 100) / 100;
}

/** Neighbours that are painted alike share a path. @param {Part[]} paths @param {string} d @param {Paint} paint */
function addOutline(paths, d, { fill, stroke, width, dash }) {
  const attributes = {
    d,
    fill: fill || "none",
    stroke,
    "stroke-width": width,
    "stroke-dasharray": dash,
  };
  const last = paths.at(-1)?.attributes;
  const alike =
    last?.fill === attributes.fill &&
    last.stroke === stroke &&
    last["stroke-width"] === width &&
    last["stroke-dasharray"] === dash &&
    !last.transform &&
    !last["data-stamp"];
  if (alike) last.d += d;
  else paths.push({ attributes });
}

/** A stamp's layers, each a path that starts from wherever the pen is. @param {string} name */
function stampLayers(name) {
  let layers = stamps.get(name);
  if (!layers) {
    layers = [...(document.getElementById(`stamp-${name}`)?.children ?? [])].map((layer) =>
      Object.fromEntries([...layer.attributes].map(({ name, value }) => [name, value])),
    );
    for (const [index, layer] of layers.entries()) layer["data-stamp"] = `${name}:${index}`;
    stamps.set(name, layers);
  }
  return layers;
}

/** @param {Part[]} paths @param {Map<string, Part[]>} run @param {Extract<Shape, { shape: "stamp" }>} stamp */
function addStamp(paths, run, { name, at: [x, y], scale = 1 }) {
  const [layers, key] = [stampLayers(name), `${name} ${scale}`];
  let parts = run.get(key);
  if (!parts) {
    const transform = scale === 1 ? undefined : `scale(${scale})`;
    parts = layers.map((layer) => ({ attributes: { ...layer, d: "", transform } }));
    run.set(key, parts);
    paths.push(...parts);
  }
  const start = `M${hundredths(x / scale)} ${hundredths(y / scale)}`;
  for (let i = 0; i < parts.length; i++) parts[i].attributes.d += start + layers[i].d;
}

/** @param {Extract<Shape, { shape: "icon" }>} shape @returns {Part} */
function icon({ name, at: [x, y], size, stroke }) {
  const transform = `translate(${x - size / 2} ${y - size / 2}) scale(${(size / 24).toFixed(3)})`;
  const paint = { fill: "none", stroke, "stroke-width": 2.8, "stroke-linecap": "round" };
  return { attributes: { d: iconPath(name), transform, ...paint } };
}

/** @param {Extract<Shape, { shape: "text" }>} shape @returns {Part} */
function text({ at: [x, y], text: words, size, fill, bold, anchor = "middle", length }) {
  const attributes = {
    x,
    y: y + size * 0.35,
    fill,
    "font-size": size,
    "font-weight": bold ? 700 : undefined,
    "text-anchor": anchor,
    textLength: length,
    lengthAdjust: "spacingAndGlyphs",
  };
  return { attributes, words };
}
