/** A number for each player over the course of the game. Tapping it goes to that moment. */

import { svg } from "../site/dom.js";
import { decimal } from "./numbers.js";

/** @import { Player } from "./player.js" */

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [360, 128, 30, 8, 8, 18];

/**
 * @param {Player} player
 * @param {number[][]} series each seat's value after every entry
 * @param {string} description
 */
export function chart(player, series, description) {
  const { film } = player;
  const values = series.flat();
  const low = Math.floor(values.reduce((a, b) => Math.min(a, b), 0));
  const high = Math.ceil(values.reduce((a, b) => Math.max(a, b), 1));
  const stride = (WIDTH - LEFT - RIGHT) / Math.max(1, film.told.length - 1);
  const x = (/** @type {number} */ at) => LEFT + (film.places[at] - 1) * stride;
  const y = (/** @type {number} */ value) =>
    TOP + ((high - value) / (high - low)) * (HEIGHT - TOP - BOTTOM);
  const attributes = { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img" };
  const element = svg("svg", { ...attributes, "aria-label": description });
  for (const value of new Set([low, 0, high])) {
    element.append(svg("path", { class: "rule", d: `M${LEFT} ${y(value)}H${WIDTH - RIGHT}` }));
    if (value && Math.abs(y(value) - y(0)) < 10) continue;
    const place = { x: LEFT - 4, y: y(value) + 4, "text-anchor": "end" };
    element.append(svg("text", place, decimal(value)));
  }
  for (const { at, scene } of film.roundStarts.filter((start) => start.scene.status.round)) {
    element.append(
      svg("path", { class: "rule", d: `M${x(at)} ${TOP}V${HEIGHT - BOTTOM}` }),
      svg("text", { x: x(at), y: HEIGHT - 4 }, String(scene.status.round)),
    );
  }
  series.forEach((line, seat) => {
    const steps = line.map((v, i) => (i && v !== line[i - 1] ? `H${x(i + 1)}V${y(v)}` : ""));
    const d = `M${LEFT} ${y(line[0])}${steps.join("")}H${x(film.length)}`;
    element.append(svg("path", { class: `series seat-${seat}`, d }));
  });
  const cursor = svg("path", { class: "cursor" });
  element.append(cursor);
  element.addEventListener("click", (event) => {
    const { left, width } = element.getBoundingClientRect();
    player.seek(film.atPlace((((event.clientX - left) * WIDTH) / width - LEFT) / stride + 1));
  });
  const follow = () => cursor.setAttribute("d", `M${x(player.at)} 0V${HEIGHT - BOTTOM}`);
  return { element, follow };
}
