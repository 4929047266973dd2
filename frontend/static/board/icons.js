/** Icons, from the page's `board_icons` sheet. */

import { h, svg } from "../site/dom.js";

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
  const attributes = { type: "button", title: label, "aria-label": label, click: action };
  return h("button.icon-button", attributes, icon(name));
}
