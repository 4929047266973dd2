/** A scene's shapes as SVG elements. Icons and stamps refer to the page's `board_icons` sheet. */

/** @import { Paint, Point, Pose, Shape } from "./scene.js" */

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number | undefined>} [attributes]
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function html(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * An icon for use among words.
 * @param {string} name
 */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("use", { href: `#icon-${name}` }));
}

/**
 * @param {string} name
 * @param {string} label
 * @param {() => void} action
 */
export function iconButton(name, label, action) {
  const button = html("button", "icon-button", icon(name));
  button.type = "button";
  button.title = label;
  button.setAttribute("aria-label", label);
  button.addEventListener("click", action);
  return button;
}

/**
 * Stand an element, drawn in (right, ahead), at a pose.
 * @param {SVGElement} element
 * @param {Pose} pose
 * @param {boolean} [pinned] whether it may hold upright shapes
 */
export function stand(element, [x, y, facing], pinned = true) {
  element.setAttribute("transform", `translate(${x} ${y}) rotate(${facing - 90})`);
  // Only pins need it: set on a unit, it would restyle every figure at each move.
  if (pinned) element.style.setProperty("--facing", `${facing}deg`);
}

/**
 * Shapes that stay upright and readable, with y downward.
 * @param {Point} at
 * @param {Node[]} children
 * @param {string} [seen]
 * @param {Point} [offset]
 */
export function pin(at, children, seen = "", offset = undefined) {
  const inner = svg("g", { class: `pin ${seen}` }, ...children);
  if (offset) lean(inner, offset);
  return svg("g", { transform: `translate(${at[0]} ${at[1]})` }, inner);
}

/**
 * Move a pin's shapes along its item's axes, by lengths that grow as the shapes do.
 * @param {SVGElement} inner
 * @param {Point} [offset]
 */
export function lean(inner, [x, y] = [0, 0]) {
  inner.style.setProperty("--lean", `translate(${x}px, ${y}px)`);
}

/** @param {{ at: Point, scale?: number }} stamp */
export function stampPlace({ at, scale = 1 }) {
  return `translate(${at}) scale(${scale})`;
}

/** @param {Paint} paint */
function painted({ fill, stroke, width, dash }) {
  return { fill: fill || "none", stroke, "stroke-width": width, "stroke-dasharray": dash };
}

/**
 * @param {Shape} shape
 * @returns {SVGElement}
 */
export function shapeElement(shape) {
  if ("points" in shape) {
    const tag = shape.shape === "line" ? "polyline" : "polygon";
    return svg(tag, { points: shape.points.join(" "), ...painted(shape) });
  }
  const [x, y] = shape.at;
  switch (shape.shape) {
    case "disc":
      return svg("circle", { cx: x, cy: y, r: shape.radius, ...painted(shape) });
    case "box": {
      const [width, height] = shape.size;
      const place = { x: x - width / 2, y: y - height / 2, width, height, rx: shape.radius };
      return svg("rect", { ...place, ...painted(shape) });
    }
    case "text": {
      const attributes = {
        x,
        y: y + shape.size * 0.35,
        fill: shape.fill,
        "font-size": shape.size,
        "font-weight": shape.bold ? 700 : undefined,
        "text-anchor": shape.anchor ?? "middle",
        textLength: shape.length,
        lengthAdjust: "spacingAndGlyphs",
      };
      return svg("text", attributes, shape.text);
    }
    case "icon": {
      const transform = `translate(${x} ${y}) scale(${shape.size / 24}) translate(-12 -12)`;
      const paint = { stroke: shape.stroke, fill: "none", "stroke-width": 2.8 };
      return svg("use", { href: `#icon-${shape.name}`, transform, class: "round", ...paint });
    }
    case "stamp":
      return svg("use", { href: `#stamp-${shape.name}`, transform: stampPlace(shape) });
    case "pin":
      return pin(shape.at, shape.art.map(shapeElement), shape.seen, shape.lean);
  }
}
