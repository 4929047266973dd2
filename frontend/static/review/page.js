/** The viewer on the site: it fetches the game, follows it live, and keeps links on the moment. */

import { button, h, setText } from "../site/dom.js";
import { request } from "../site/http.js";
import { gettext } from "../site/i18n.js";
import { toast } from "../site/toast.js";
import { Coach } from "./coach.js";
import { unpacked } from "./film.js";
import { followLive } from "./following.js";
import { Likely } from "./likely.js";
import { Notes } from "./notes.js";
import { part } from "./panels.js";
import { addPhotos } from "./photos.js";
import { keepAddress, startViewer } from "./viewer.js";

/** @import { Player } from "./player.js" */

const page = /** @type {Record<string, string>} */ (part("viewer").dataset);
const embedded = "embedded" in page;
let { side } = page;

/** @param {number} after @param {Record<string, string>} [headers] */
const fetchFilm = (after, headers) =>
  request(`${page.filmUrl}?side=${side}&after=${after}`, { headers }).then(unpacked);

/** Live, the address names no entry, so that a reload goes on following. @param {Player} player */
function address({ at, film }) {
  const url = new URL(location.href);
  url.searchParams.delete("likely");
  url.searchParams.delete("mistake");
  if (at === film.end && !film.about.finished) url.searchParams.delete("at");
  else url.searchParams.set("at", String(at));
  return url.href;
}

/** @param {Player} player */
function keepLinks(player) {
  const update = () => {
    const moment = `at=${player.at}${side === page.usualSide ? "" : `&side=${side}`}`;
    const withMoment = (/** @type {string} */ link) => link.replace(/\bat=\d+(&side=\w+)?/, moment);
    for (const element of document.querySelectorAll("[data-moment]")) {
      const name = element.hasAttribute("href") ? "href" : "data-copy";
      element.setAttribute(name, withMoment(element.getAttribute(name) ?? ""));
    }
  };
  player.on("seek", update);
  update();
}

/** @param {Player} player */
function keepSummary(player) {
  const line = part("summary");
  const update = () => {
    const { factions, scores, heading } = player.moment.scene.status;
    const sides = player.film.about.names.map((name, i) => `${name} (${factions[i]}) ${scores[i]}`);
    setText(line, `${sides.join(" – ")}. ${heading}.`);
  };
  if (!line) return;
  player.on("seek", update);
  update();
}

/** @param {Player} player */
function offerSides(player) {
  part("sides")?.addEventListener("change", async (event) => {
    side = /** @type {HTMLSelectElement} */ (event.target).value;
    const url = new URL(location.href);
    url.searchParams.set("side", side);
    history.replaceState(null, "", url);
    document.querySelector("dialog")?.close();
    if (["0", "1"].includes(side) && player.board.camera.flipped !== (side === "1")) {
      player.board.flip();
    }
    try {
      player.load(await fetchFilm(0));
    } catch (error) {
      toast(/** @type {Error} */ (error).message, "error");
    }
  });
}

/** `?likely=N` opens on that round's. @param {Player} player */
function offerLikelyMoves(player) {
  const asked = new URLSearchParams(location.search).get("likely");
  if (asked) player.seek(player.film.checkpoint(Number(asked))?.at ?? player.at);
  const { url = "", accepts } = part("likely").dataset;
  new Likely(player, { url, accepts: accepts !== undefined, fetchFilm: () => fetchFilm(0) });
}

/** @param {Error} error */
function offerRetry(error) {
  const place = /** @type {HTMLElement} */ (part("laying").lastElementChild);
  const waiting = [...place.childNodes];
  const retry = () => {
    place.replaceChildren(...waiting);
    start();
  };
  const message = h("p.notice.error", { role: "alert" }, error.message);
  place.replaceChildren(message, button(".primary", gettext("Try again"), retry));
}

async function start() {
  const reel = await fetchFilm(0).catch(offerRetry);
  if (!reel) return;
  const options = { at: Number(page.start), seat: Number(page.seat), rulesUrl: page.rulesUrl };
  const player = startViewer(reel, { ...options, embedded });
  player.board.sight = (unit) => request(`${page.sightUrl}?unit=${unit}&at=${player.at}`);
  const notes = new Notes(player, page.notesUrl, { manages: "manages" in page, embedded });
  if (!embedded) keepAddress(player, () => address(player));
  if (part("likely")) offerLikelyMoves(player);
  if (part("coach")) new Coach(player, Number(page.seat));
  addPhotos(player);
  keepLinks(player);
  keepSummary(player);
  offerSides(player);
  followLive(player, notes, { channel: page.channel, notesDigest: page.notesDigest, fetchFilm });
  await notes.refresh().catch((error) => toast(error.message, "error"));
}

start();
