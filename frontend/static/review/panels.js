/** What the viewer's panels share: finding their elements, rows that seek, and lazy updates. */

import { h } from "../site/dom.js";

/** @import { Player } from "./player.js" */

/** The element that the page marks with `data-part`. @param {string} name */
export function part(name) {
  return /** @type {HTMLElement} */ (document.querySelector(`[data-part="${name}"]`));
}

/**
 * A row that goes to its moment.
 * @param {Player} player
 * @param {number} at
 * @param {...(Node | string)} children
 */
export function jump(player, at, ...children) {
  const click = () => player.seek(at);
  return h("button.jump", { type: "button", "data-at": at, click }, children);
}

/** @param {number} seat */
export function seatMark(seat) {
  return h(`span.seat-mark.seat-${seat}`);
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
