/** The viewer, whether on the site, embedded, or in a file of its own. It makes no request. */

import { Board } from "../board/board.js";
import { iconButton } from "../board/icons.js";
import { bounds, outlineOnTable } from "../board/scene.js";
import { showStatus } from "../board/scoreboard.js";
import { setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { addAnalysis } from "./analysis.js";
import { addButtons, addKeys, addSwipes, addTimeline } from "./controls.js";
import { part } from "./panels.js";
import { Player } from "./player.js";
import { addLog, addNow, offerRuleNumbers } from "./story.js";
import { addUnits } from "./units.js";

/** @import { Moment, Reel } from "./film.js" */

const SMALL_TRAYS = 0.3; // pixels a millimetre, below which the view follows the action
const CLOSE_UP = 0.55;

/**
 * @param {Reel} reel
 * @param {{ at?: number, seat?: number | null, rulesUrl?: string, embedded?: boolean }} options
 */
export function startViewer(reel, { at = 0, seat = 0, rulesUrl = "", embedded = false }) {
  const board = new Board(part("board"), { seat, arrowsPan: false, wheelNeedsControl: embedded });
  const player = new Player(board, reel);
  keepToolsClear(part("board"), reel.table.area);
  const showScore = () =>
    showStatus(part("status"), statusOf(player.moment), player.film.about.names);
  player.on("seek", showScore);
  player.on("seek", () => showScenario(player.moment.scene.status.scenario));
  player.on("seek", () => part("viewer").setAttribute("data-at", String(player.at)));
  part("caveat")?.replaceChildren(reel.table.caveat);
  addButtons(player);
  addKeys(player);
  addSwipes(player, part("now"));
  addTimeline(player);
  addNow(player, rulesUrl);
  if (!embedded) {
    addLog(player);
    offerRuleNumbers();
    addAnalysis(player);
    const open = addTabs();
    addUnits(player, () => open("units"));
  }
  const { film } = player;
  const deployed = film.roundStarts.find(({ scene }) => scene.status.round)?.at ?? 1;
  player.seek(at || (reel.finished ? deployed : film.length));
  followTheAction(player);
  part("viewer").removeAttribute("aria-busy");
  return player;
}

/** A checkpoint's entry also starts the next round, but shows the end of its own. @param {Moment} moment */
function statusOf({ scene: { status }, checkpoint: round }) {
  if (!round || status.round === round) return status;
  return { ...status, heading: gettext("After round %(round)d", { round }), detail: "" };
}

function addTabs() {
  const tabs = [...part("tabs").querySelectorAll("button")];
  const open = (/** @type {string} */ current) => {
    part("viewer").dataset.tab = current;
    part("viewer").classList.toggle("reading", ["log", "analysis"].includes(current));
    for (const tab of tabs) {
      const panel = part(tab.value);
      tab.setAttribute("aria-pressed", String(tab.value === current));
      panel.hidden = tab.value !== current;
      panel.dispatchEvent(new Event("shown"));
    }
  };
  for (const tab of tabs) tab.addEventListener("click", () => open(tab.value));
  open("now");
  return open;
}

/** Where the whole table is too small to read, keep the units that are acting in view. @param {Player} player */
function followTheAction(player) {
  const { board } = player;
  let following = false;
  const look = () => {
    if (!following) return;
    const { film, at, moment } = player;
    const acting = film.leadingUpTo(at).flatMap(({ lines }) => lines.flatMap((l) => l.units ?? []));
    const { items } = moment.scene;
    const before = film.moment(Math.max(1, moment.opened - 1)).scene.items;
    const everyone = Object.keys(items).filter((id) => items[id].kind === "unit");
    const ids = !moment.scene.status.round ? [] : acting.length ? acting : everyone;
    const points = [...new Set(ids)].flatMap((id) =>
      [items[id], before[id]].flatMap((item) => (item ? outlineOnTable(item) : [])),
    );
    if (!points.length) return board.fit();
    const { camera } = board;
    const { left, right, low, high } = bounds(points);
    const margin = camera.shows([
      [left - 50, low - 50],
      [right + 50, high + 50],
    ]);
    if (!margin || camera.scale < CLOSE_UP * 0.75) board.focus(points, { nearest: CLOSE_UP });
  };
  const set = (/** @type {boolean} */ on) => {
    following = on;
    toggle.setAttribute("aria-pressed", String(on));
    look();
  };
  const toggle = iconButton("accuracy", gettext("Follow the action"), () => {
    if (following) board.fit();
    set(!following);
  });
  board.tools.append(toggle);
  board.onLook = () => set(false);
  player.on("seek", look);
  new ResizeObserver(look).observe(board.frame);
  set(board.camera.scale < SMALL_TRAYS);
}

/**
 * Write the position into the address once the viewer rests: browsers limit how often it may be.
 * @param {Player} player
 * @param {(at: number) => string} address
 */
export function keepAddress(player, address) {
  let timer = 0;
  player.on("seek", () => {
    clearTimeout(timer);
    timer = setTimeout(() => history.replaceState(null, "", address(player.at)), 150);
  });
}

/** @param {string} cards The deployment and the objective, with a star on a stand-in. */
function showScenario(cards) {
  const line = part("scenario");
  if (!line) return;
  const [names, legend] = line.querySelectorAll("span");
  line.toggleAttribute("hidden", !cards);
  setText(names, cards);
  legend.toggleAttribute("hidden", !cards.includes("*"));
}

/**
 * The tools get a strip of their own, on the side where the table has more room to spare.
 * @param {HTMLElement} element
 * @param {number[]} area
 */
function keepToolsClear(element, [across, down]) {
  new ResizeObserver(([{ contentRect }]) => {
    const beside = contentRect.width / contentRect.height > across / down;
    requestAnimationFrame(() => element.classList.toggle("tools-beside", beside));
  }).observe(element);
}
