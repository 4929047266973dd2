/** Each round's photo beside the table, and the straightened one faded in under the units. */

import { svg } from "../site/dom.js";
import { part } from "./panels.js";

/**
 * @import { Film, Moment } from "./film.js"
 * @import { Player } from "./player.js"
 */

/** The round whose end the table shows, or last showed. @param {Film} film @param {Moment} moment */
function roundShown(film, { at, checkpoint, scene }) {
  if (checkpoint !== null) return checkpoint;
  const { round } = scene.status;
  const over = film.about.finished && at === film.end;
  const played = (/** @type {Moment} */ { checkpoint, scene: { status } }) =>
    status.round === round && (status.active || checkpoint === round);
  return over && film.moments.some(played) ? round : Math.max(0, round - 1);
}

/** Where the record shows the table after a round, if it does. @param {Film} film @param {number} round */
function momentOf(film, round) {
  const shows = (/** @type {Moment} */ moment) =>
    moment.scene.status.round && !film.undone.has(moment.at) && roundShown(film, moment) === round;
  return film.checkpoint(round) ?? film.moments.find(shows);
}

/** @param {Player} player */
export function addPhotos(player) {
  const panel = part("photos");
  if (!panel) return;
  const { board, film } = player;
  const thumbnails = [...part("photo-strip").querySelectorAll("button")];
  const link = /** @type {HTMLAnchorElement} */ (part("photo"));
  const picture = /** @type {HTMLImageElement} */ (link.firstElementChild);
  const fade = /** @type {HTMLInputElement} */ (part("fade"));
  const [width, height] = film.about.table.area;
  const transform = `translate(0 ${height}) scale(1 -1)`;
  const under = svg("image", { width, height, transform, preserveAspectRatio: "none" });
  board.frame.querySelector(".zones")?.after(under);
  /** @type {HTMLElement | undefined} */
  let chosen;

  /** Halfway, the units stand on the photo; at the end, only the photo is left. */
  const blend = () => {
    const fits = Number(chosen?.dataset.round) === roundShown(film, player.moment);
    const straight = (fits && chosen?.dataset.straight) || "";
    const share = straight ? fade.valueAsNumber : 0;
    fade.closest("label")?.toggleAttribute("hidden", !straight);
    if (share && under.getAttribute("href") !== straight) under.setAttribute("href", straight);
    under.style.opacity = String(Math.min(1, 2 * share));
    board.frame.classList.toggle("fading", share > 0.5);
    board.frame.style.setProperty("--drawn", String(Math.min(1, 2 - 2 * share)));
  };
  const showPicture = () => {
    link.hidden = !chosen;
    part("no-photo").hidden = Boolean(chosen);
    if (!chosen || !panel.offsetParent) return;
    link.href = chosen.dataset.url ?? "";
    if (picture.src !== link.href) picture.src = link.href;
    picture.alt = chosen.title;
    const strip = part("photo-strip");
    strip.scrollLeft = chosen.offsetLeft - (strip.clientWidth - chosen.offsetWidth) / 2;
  };
  const choose = (/** @type {HTMLElement | undefined} */ thumbnail) => {
    chosen = thumbnail;
    for (const each of thumbnails) each.setAttribute("aria-pressed", String(each === chosen));
    const round = Number(chosen?.dataset.round);
    const trace = /** @type {HTMLAnchorElement | null} */ (part("trace"));
    if (trace) {
      trace.hidden = !chosen || Boolean(momentOf(film, round));
      trace.search = `round=${round}`;
    }
    showPicture();
    blend();
  };
  const follow = () => {
    const round = roundShown(film, player.moment);
    const own = thumbnails.filter(({ dataset }) => Number(dataset.round) === round);
    const pinned = thumbnails.find(({ dataset }) => Number(dataset.at) === player.at);
    const kept = own.find((each) => each === chosen);
    choose(pinned ?? kept ?? own.find(({ dataset }) => dataset.straight) ?? own[0]);
  };
  for (const thumbnail of thumbnails) {
    thumbnail.addEventListener("click", () => {
      const moment = momentOf(film, Number(thumbnail.dataset.round));
      player.seek(Number(thumbnail.dataset.at) || moment?.at || player.at, true);
      choose(thumbnail);
    });
  }
  fade.addEventListener("input", blend);
  new ResizeObserver(showPicture).observe(panel);
  player.on("seek", follow);
  follow();
}
