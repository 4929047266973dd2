/** The chance to win through the game, under the board. Tapping it goes to that moment. */

import { fill, h, setText, svg } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { percent } from "./numbers.js";
import { seatMark } from "./panels.js";

/**
 * @import { Player } from "./player.js"
 * @typedef {{ entry: number, chance: number }} EntryChance Seat 0's
 * @typedef {{ entry: number, seat: number, title: string, open: () => void }} Flag
 */

const SIZE = 1000; // it is stretched to fit

/**
 * @param {Player} player
 * @param {HTMLElement} place
 * @param {EntryChance[]} course
 * @param {Flag[]} flags
 * @param {number} near the seat whose share is drawn from the bottom, as its army is
 * @returns {() => void} brings it up to the moment on screen
 */
export function drawChances(player, place, course, flags, near) {
  const { film } = player;
  const x = (/** @type {number} */ at) => SIZE * film.share(at);
  const y = (/** @type {number} */ chance) => SIZE * (near ? chance : 1 - chance);
  const points = course.map(({ entry, chance }) => `${x(entry)} ${y(chance)}`).join("L");
  const [left, right] = [x(course[0].entry), x(course[course.length - 1].entry)];
  const area = (/** @type {number} */ seat) => {
    const edge = seat === near ? SIZE : 0;
    return svg("path", {
      class: `share seat-${seat}`,
      d: `M${left} ${edge}L${points}L${right} ${edge}z`,
    });
  };
  const rounds = film.roundStarts.filter(({ scene }) => scene.status.round);
  const cursor = svg("path", { class: "cursor" });
  const label = gettext("Chance to win, estimated from bots' games");
  const chart = svg(
    "svg",
    {
      viewBox: `0 0 ${SIZE} ${SIZE}`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": label,
    },
    area(0),
    area(1),
    svg("path", { class: "rule", d: rounds.map(({ at }) => `M${x(at)} 0V${SIZE}`).join("") }),
    svg("path", { class: "rule even", d: `M${left} ${SIZE / 2}H${right}` }),
    svg("path", { class: "course", d: `M${points}` }),
    cursor,
  );
  chart.addEventListener("click", (event) => {
    const box = chart.getBoundingClientRect();
    player.seek(
      film.atPlace(1 + ((event.clientX - box.left) / box.width) * (film.told.length - 1)),
    );
  });
  const known = (/** @type {number} */ at) => course.filter(({ entry }) => entry <= at).at(-1);
  // The coach's panel lists the same mistakes for the keyboard.
  const marks = flags.map(({ entry, seat, title, open }) => {
    const mark = h(
      `span.chance-flag.seat-${seat}`,
      { title, click: open, "aria-hidden": "true" },
      "?",
    );
    mark.style.left = `${100 * film.share(entry)}%`;
    mark.classList.toggle("near", seat === near);
    return mark;
  });
  const [side, name, value] = [seatMark(0), h("bdi"), h("b")];
  const leader = h("span.chance-leader", side, name, value);
  // It reads on from the leader's chance, which leaves room for their name on a phone.
  const [caption, ending] = [h("span"), gettext("to win, estimated from bots' games")];
  fill(place, h("p.chance-caption", leader, caption), h(".chance-plot", chart, marks));
  return () => {
    const chance = known(player.at)?.chance;
    const seat = Number((chance ?? 1) < 0.5);
    cursor.setAttribute("d", `M${x(player.at)} 0V${SIZE}`);
    leader.hidden = chance === undefined;
    setText(caption, leader.hidden ? label : ending);
    side.className = `seat-mark seat-${seat}`;
    setText(name, film.about.names[seat]);
    setText(value, percent(Math.abs(seat - (chance ?? 0))));
  };
}
