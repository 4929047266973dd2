/** Following a game as it is played. A spectator is sent each move, and asks only after a gap. */

import { RequestFailed } from "../site/http.js";
import { gettext } from "../site/i18n.js";
import { subscribe } from "../site/live.js";
import { toast } from "../site/toast.js";
import { part } from "./panels.js";

/**
 * @import { Reel } from "./film.js"
 * @import { Notes } from "./notes.js"
 * @import { Player } from "./player.js"
 * @typedef {{ length: number, names: string[], notes: string, reel: Reel | null }} Message
 *   As `frontend.review.spectators` sends it. The reel leaves out what has not changed.
 */

// Nobody tapped for these requests, so the server lets others go first.
const UNASKED = { "Live-Reload": "true" };

/**
 * @param {Player} player
 * @param {Notes} notes
 * @param {{ channel: string, notesDigest?: string,
 *   fetchFilm: (after: number, headers: Record<string, string>) => Promise<Reel> }} page
 */
export function followLive(player, notes, { channel, notesDigest, fetchFilm }) {
  const { film } = player;
  const renamed = (/** @type {string[]} */ names) =>
    names.some((name, seat) => name !== film.about.names[seat]);

  const fetchTheRest = async () => {
    const reel = await fetchFilm(film.length, UNASKED);
    if (!renamed(reel.names)) {
      if (reel.steps.length && reel.since + reel.steps.length > film.length) player.load(reel);
    } else if (notes.form?.querySelector("textarea")?.value)
      player.load(await fetchFilm(0, UNASKED));
    else location.reload(); // An erased name is in the headings too.
  };

  /** @param {Message | null} [message] */
  const catchUp = async (message) => {
    if (!message) {
      if (!film.about.finished) await fetchTheRest();
      return notes.refresh(UNASKED);
    }
    const { length, names, reel } = message;
    const mended = film.about.mended?.length ?? 0;
    const follows = reel && [0, film.length].includes(reel.since) && length > film.length;
    if (follows && !renamed(names)) player.load({ ...film.about, ...reel });
    if (length > film.length || renamed(names)) await fetchTheRest();
    // An amendment moves the notes.
    if (message.notes !== notesDigest || mended !== (film.about.mended?.length ?? 0)) {
      await notes.refresh(UNASKED);
      notesDigest = message.notes;
    }
  };

  /** The game has been made private, or removed. @param {unknown} error */
  const stopIfGone = (error) => {
    if (!(error instanceof RequestFailed) || error.status !== 404) throw error;
    gone = true;
    unsubscribe();
    part("live")?.remove();
    toast(error.message, "warning", { stay: true });
  };

  let gone = false;
  let queue = Promise.resolve();
  const unsubscribe = subscribe(channel, (message) => {
    const next = () => (gone ? undefined : catchUp(message).catch(stopIfGone));
    queue = queue.then(next, next);
    return queue;
  });
  showWhetherLive(player);
}

/** @param {Player} player */
function showWhetherLive(player) {
  const live = part("live");
  const show = () => {
    const { finished } = player.film.about;
    const caughtUp = player.at === player.film.end;
    live.classList.toggle("live", caughtUp && !finished);
    if (finished) live.textContent = gettext("Over: see all orders");
    else live.textContent = caughtUp ? gettext("Live") : gettext("Back to live");
  };
  if (!live) return;
  live.addEventListener("click", () => {
    if (player.film.about.finished) location.assign(`?at=${player.at}`);
    else player.seek(player.film.length);
  });
  player.on("seek", show);
  player.on("film", show);
  show();
}
