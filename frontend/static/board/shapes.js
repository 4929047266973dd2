/** Making SVG and HTML elements. Icons come from the page's `board_icons` sheet. */

/** @import { Point, Pose } from "./scene.js" */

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
  if (children.length) element.append(...children);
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
  if (children.length) element.append(...children);
  return element;
}

/** Change an element's words, keeping its text node. @param {Element} element @param {string} words */
export function setText(element, words) {
  const node = element.firstChild;
  if (!node) element.append(words);
  else if (node.nodeValue !== words) node.nodeValue = words;
}

/** @type {Map<string, string>} */
const iconPaths = new Map();

/** On a grid of 24 by 24. @param {string} name */
export function iconPath(name) {
  const path = iconPaths.get(name) ?? document.getElementById(`icon-${name}`)?.getAttribute("d");
  if (path) iconPaths.set(name, path);
  return path ?? "";
}

/**
 * An icon for use among words.
 * @param {string} name
 */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: iconPath(name) }));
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

/** The transform that takes (right, ahead) to a pose. @param {Pose} pose */
export function standing([x, y, facing]) {
  return `translate(${x} ${y}) rotate(${facing - 90})`;
}

/**
 * Stand an element, drawn in (right, ahead), at a pose.
 * @param {SVGElement} element
 * @param {Pose} pose
 */
export function stand(element, pose) {
  element.setAttribute("transform", standing(pose));
  element.style.setProperty("--facing", `${pose[2]}deg`);
}

/**
 * Elements that a page lays over the table, kept upright and readable by CSS, with y downward.
 * @param {Point} at
 * @param {Node[]} children
 */
export function pin(at, children) {
  const inner = svg("g", { class: "pin" }, ...children);
  return svg("g", { transform: `translate(${at[0]} ${at[1]})` }, inner);
}
