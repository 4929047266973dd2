/** Small things that the viewer's panels share. */

import { html } from "../board/shapes.js";

/** @import { Player } from "./player.js" */

const language = document.documentElement.lang || "en";
/** With a true minus sign. @param {Intl.NumberFormatOptions} options */
function tenths(options) {
  const { format } = new Intl.NumberFormat(language, { maximumFractionDigits: 1, ...options });
  return (/** @type {number} */ value) => format(value).replace("-", "−");
}
export const decimal = tenths({});
export const signed = tenths({ signDisplay: "exceptZero" });
const percentage = new Intl.NumberFormat(language, { style: "percent" }).format;

/** Never rounds what can happen to impossible, or what may not to certain. @param {number} chance */
export function percent(chance) {
  if (chance > 0 && chance < 0.005) return `<${percentage(0.01)}`;
  return chance >= 0.995 && chance < 1 - 1e-9 ? `>${percentage(0.99)}` : percentage(chance);
}

/** The element that the page marks with `data-part`. @param {string} name */
export function part(name) {
  return /** @type {HTMLElement} */ (document.querySelector(`[data-part="${name}"]`));
}

/**
 * @param {string} className
 * @param {() => unknown} action
 * @param {...(Node | string)} children
 */
export function button(className, action, ...children) {
  const element = html("button", className, ...children);
  element.type = "button";
  element.addEventListener("click", action);
  return element;
}

/**
 * A row that goes to its moment.
 * @param {Player} player
 * @param {number} at
 * @param {...(Node | string)} children
 */
export function jump(player, at, ...children) {
  const row = button("jump", () => player.seek(at), ...children);
  row.dataset.at = String(at);
  return row;
}

/** @param {number} seat */
export function seatMark(seat) {
  return html("span", `seat-mark seat-${seat}`);
}

/**
 * Keep a panel up to date only while it can be seen, so that a hidden one costs a step nothing.
 * @param {Player} player
 * @param {HTMLElement} panel
 * @param {() => void} build when the game is new
 * @param {() => void} follow when the position is
 */
export function whileShown(player, panel, build, follow) {
  let built = false;
  const update = () => {
    if (panel.hidden || !player.at) return;
    if (!built) build();
    built = true;
    follow();
  };
  player.on("film", () => {
    built = false;
    update();
  });
  player.on("seek", update);
  panel.addEventListener("shown", update);
}
