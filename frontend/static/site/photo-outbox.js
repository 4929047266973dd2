/**
 * Photos on their way to the server. All games share one outbox, so any page of the site can send
 * what a closed tab left behind. A photo taken through a page is often in no camera roll, so its
 * bytes stay until the server has them or its taker gives them up.
 */

import { newKey, RequestFailed, request } from "./http.js";
import { gettext } from "./i18n.js";
import { Outbox } from "./outbox.js";
import { FileStore, Store } from "./storage.js";
import { toast } from "./toast.js";

/**
 * @typedef {object} Upload
 * @property {string} game
 * @property {string} file Its name in the store of files.
 * @property {string} name
 * @property {number?} round With none, the server goes by the time taken.
 */
/** @typedef {Upload & import("./outbox.js").Progress} WaitingPhoto */
/** @typedef {{id: number, round: number, thumbnail_url: string?, mine: boolean, error: string}} Photo */

/** As on the server, which may hang up on a much larger file before it can say why. */
const MOST_MEGABYTES = 60;
const SLOWEST_BYTES_A_SECOND = 20_000;

export const files = new FileStore();
/** Fires "change", and "arrive" with the game and the photo as its detail. */
export const news = new EventTarget();
export const photosUrl = (/** @type {string} */ game) => `/api/v1/games/${game}/photos/`;

/** @type {string[]} Files that have arrived. Each goes once its item has. */
const arrived = [];

/** @type {Outbox<Upload>} */
export const outbox = new Outbox(
  new Store("photos "),
  {
    deliver,
    refused: (failure) => {
      if (!document.querySelector(".waiting-photos")) {
        const why = failure.message;
        toast(gettext("A photo was not added: %(why)s See the game’s photos.", { why }), "error");
      }
      return false;
    },
    changed: () => {
      for (const file of arrived.splice(0)) files.delete(file);
      news.dispatchEvent(new Event("change"));
    },
  },
  { independent: true },
);
outbox.flush();
document.addEventListener("visibilitychange", () => outbox.flush());
addEventListener("beforeunload", (event) => {
  if (outbox.pending.some((item) => !files.lasts(item.file))) event.preventDefault();
});

/** @param {WaitingPhoto} item */
async function deliver({ game, file, name, round, key }) {
  const bytes = await files.get(file);
  if (!bytes) {
    const message = gettext("This browser has lost %(name)s. Add it again.", { name });
    throw new RequestFailed(410, { code: "lost", message });
  }
  const body = new FormData();
  body.set("file", new Blob([bytes]), name);
  if (round !== null) body.set("round", String(round));
  const seconds = 30 + Math.ceil(bytes.byteLength / SLOWEST_BYTES_A_SECOND);
  const photo = await request(photosUrl(game), { body, key, seconds });
  arrived.push(file);
  news.dispatchEvent(new CustomEvent("arrive", { detail: { game, photo } }));
}

/**
 * @param {string} game
 * @param {File} chosen
 * @param {number?} round
 */
export async function addPhoto(game, chosen, round) {
  const { name } = chosen;
  if (chosen.size > MOST_MEGABYTES * 1e6) {
    const values = { name, size: MOST_MEGABYTES };
    toast(gettext("%(name)s: a photo may be at most %(size)s MB.", values), "error");
    return;
  }
  const bytes = await chosen.arrayBuffer().catch(() => null);
  if (!bytes) {
    toast(gettext("This device could not read %(name)s.", { name }), "error");
    return;
  }
  const file = newKey();
  await files.set(file, bytes);
  outbox.add({ game, file, name, round });
}

/** @param {WaitingPhoto} item */
export function tryAgain({ key }) {
  outbox.items = outbox.items.map((one) =>
    one.key === key ? { ...one, refusal: undefined } : one,
  );
  outbox.handlers.changed();
  outbox.flush();
}

/** @param {WaitingPhoto} item */
export function giveUp(item) {
  outbox.discard([item]);
  files.delete(item.file);
}

/** @param {string} game */
export function waitingFor(game) {
  return outbox.items.filter((item) => item.game === game);
}
