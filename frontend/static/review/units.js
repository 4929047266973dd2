/** The units panel: choose one for its card, its trail across the table and its story. */

import { icon } from "../board/icons.js";
import { chipElement, narrationElement } from "../board/narration.js";
import { bounds, outlineOnTable } from "../board/scene.js";
import { button, h, svg } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { jump, part, seatMark, whileShown } from "./panels.js";

/**
 * @import { Point } from "../board/scene.js"
 * @import { UnitSheet } from "./film.js"
 * @import { Player } from "./player.js"
 */

/** Where it stood at the end of each round so far, and its way between. @param {Player} player @param {string} id */
function trail(player, id) {
  const { film, board } = player;
  /** @type {Point[]} */
  const points = [];
  /** @type {Map<string, Point>} */
  const rounds = new Map();
  let pose;
  for (const { at, scene } of film.moments.slice(0, player.at)) {
    const item = scene.items[id];
    if (!item || item.pose === pose || film.undone.has(at)) continue;
    const { round } = film.moment(Math.max(1, at - 1)).scene.status;
    pose = item.pose;
    points.push(bounds(outlineOnTable(item)).centre);
    if (round) rounds.set(String(round), points[points.length - 1]);
  }
  // A number where it stands now would hide it.
  const earlier = [...rounds].filter(([, point]) => point !== points.at(-1));
  return [
    svg("polyline", { class: "trail", points: points.join(" ") }),
    ...earlier.map(([round, point]) => board.label(point, round)),
  ];
}

/** @param {UnitSheet} sheet */
function card(sheet) {
  const facts = sheet.facts.map(([name, value]) => h("div", h("dt", name), h("dd", value)));
  const texts = sheet.cards.map(({ name, sentences, doubts }, index) =>
    h(
      "p",
      index ? h("b", `${name}. `) : "",
      sentences.join(" "),
      h("span.muted", doubts.length ? ` (${doubts.join("; ")})` : ""),
    ),
  );
  const dials = [sheet.actions, sheet.modifiers].map((faces) =>
    h("p.chips", ...faces.map(chipElement)),
  );
  return h(".unit-card", h("dl", ...facts), ...texts, ...dials);
}

/** @param {Player} player @param {() => void} openPanel */
export function addUnits(player, openPanel) {
  const { board } = player;
  const panel = part("units");
  const layer = board.overlay.appendChild(svg("g"));
  /** @type {Map<string, HTMLElement>} */
  const states = new Map();

  /** @param {string} id */
  const state = (id) => {
    states.set(id, h("span.small.muted"));
    return /** @type {HTMLElement} */ (states.get(id));
  };
  const list = () =>
    Object.entries(player.film.about.units).map(([id, { name, seat }]) => {
      const words = h("span", h("b", name), state(id));
      const attributes = { type: "button", click: () => choose(id) };
      return h("button.jump.unit-row", attributes, seatMark(seat), words, icon("forward"));
    });
  /** @param {string} id */
  const one = (id) => {
    const { moments, about, undone } = player.film;
    const sheet = about.units[id];
    const story = moments.flatMap(({ at, lines, scene }, index) => {
      const own = lines.filter((line) => line.units?.includes(id) && line.weight !== "minor");
      const { heading } = (moments[index - 1]?.scene ?? scene).status;
      return own.length && !undone.has(at) ? [{ at, own, heading }] : [];
    });
    return [
      button(".quiet.small", [icon("back"), gettext("All units")], () => choose("")),
      h("h2", seatMark(sheet.seat), ` ${sheet.name}`),
      state(id),
      card(sheet),
      ...story.flatMap(({ at, own, heading }, index) => [
        heading === story[index - 1]?.heading ? "" : h("h3", heading),
        jump(player, at, ...own.map(narrationElement)),
      ]),
    ];
  };
  const build = () => {
    states.clear();
    panel.replaceChildren(...(board.selected ? one(board.selected) : list()));
  };
  const follow = () => {
    for (const [id, element] of states) {
      const title = player.moment.scene.items[id]?.title;
      element.textContent = title?.slice(title.indexOf(": ") + 2) ?? gettext("Not on the table");
    }
  };
  const drawTrail = () =>
    layer.replaceChildren(...(board.selected ? trail(player, board.selected) : []));
  /** @param {string} id */
  const choose = (id) => {
    const hadFocus = panel.contains(document.activeElement);
    board.select(id);
    drawTrail();
    build();
    follow();
    panel.scrollTop = 0;
    if (hadFocus) panel.focus();
    if (id) openPanel();
  };
  whileShown(player, panel, build, follow);
  player.on("seek", drawTrail);
  board.onTap = ({ unit, terrain }) => {
    choose(unit);
    board.say(unit ? "" : (board.scene?.items[terrain]?.title ?? ""));
  };
}
