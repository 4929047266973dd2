/** Recording with one photo a round: one large button, which knows what round is next. */

import { waitingPhotos } from "../photos/waiting.js";
import { button, fill, h, setText } from "../site/dom.js";
import { request } from "../site/http.js";
import { gettext } from "../site/i18n.js";
import { subscribe } from "../site/live.js";
import { addPhoto, news, photosUrl, waitingFor } from "../site/photo-outbox.js";
import { resultForm } from "./result.js";

/** @import {Photo} from "../site/photo-outbox.js" */
/** @import {PlayPage} from "./play-page.js" */
/** @import {Control} from "./types.js" */

const LAST_ROUND = 8;

/**
 * @param {(file: File) => void} taken
 * @param {Record<string, unknown>} attributes
 */
function cameraInput(taken, attributes) {
  const camera = { type: "file", accept: "image/*", capture: "environment", ...attributes };
  const input = h("input.visually-hidden", camera);
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    input.value = "";
    if (file) taken(file);
  });
  return input;
}

/**
 * @param {PlayPage} page
 * @param {{askScenario: (() => void) | false}} options
 * @returns {Control}
 */
export function camera(page, { askScenario }) {
  const { game, channel } = page.reference;
  /** The recorder's own, as last heard: with no connection, they still tell which round is next. */
  const sent = () => /** @type {Photo[]} */ (page.memory.get("photos") ?? []);
  const waiting = () => waitingFor(game).filter((item) => !item.refusal);

  function nextRound() {
    const taken = [...sent(), ...waiting()].map(({ round }) => (round ?? -1) + 1);
    const { round } = page.ahead.screen; // It is past 1 if the game began at another depth.
    return Math.max(round > 1 ? round : 0, ...taken);
  }

  let picked = 0;
  const forPicked = cameraInput((file) => addPhoto(game, file, picked), { hidden: true });
  const forNext = cameraInput((file) => addPhoto(game, file, Math.min(nextRound(), LAST_ROUND)), {
    id: "take-photo",
  });
  const words = h("span");
  const shutter = h("label.button.large.block.file-button.shutter", words, forNext);
  const tiles = h("ol", { id: "photo-rounds" });
  const finish = button(".block", gettext("Enter the result"), () =>
    page.open(() => resultForm(page, { closable: true })),
  );

  /** @param {number} round */
  function tile(round) {
    const photo = sent().findLast((one) => one.round === round);
    const waits = waiting().some((item) => item.round === round);
    const state = waits ? "waiting" : photo ? "sent" : "none";
    const name = round ? gettext("Round %(round)s", { round }) : gettext("Deployment");
    const content = [
      !waits && photo?.thumbnail_url && h("img", { src: photo.thumbnail_url, alt: "" }),
      h("span", state === "sent" ? `✓ ${name}` : name),
      waits && h("small", gettext("Not sent yet")),
    ];
    const take = () => {
      picked = round;
      forPicked.click();
    };
    const marks = {
      "data-state": state,
      "aria-current": round === nextRound() ? "step" : undefined,
    };
    return h("li", marks, button("", content, take, { "data-key": `round ${round}` }));
  }

  let shown = "";
  function show() {
    const round = nextRound();
    const state = JSON.stringify([sent(), waiting().map((item) => item.round), round]);
    if (state === shown) return;
    shown = state;
    const over = round > LAST_ROUND;
    const next = round
      ? gettext("Take the photo after round %(round)s", { round })
      : gettext("Take the photo after deployment");
    setText(words, over ? gettext("Take another photo") : next);
    shutter.classList.toggle("primary", !over);
    finish.classList.toggle("primary", over);
    fill(
      tiles,
      Array.from({ length: LAST_ROUND + 1 }, (_, number) => tile(number)),
    );
  }

  let asked = 0;
  async function refresh() {
    const number = ++asked;
    /** @type {{results: Photo[]}} */
    const { results } = await request(`${photosUrl(game)}?page_size=1000`);
    if (number !== asked) return;
    page.memory.set(
      "photos",
      results.filter((photo) => photo.mine && !photo.error),
    );
    show();
  }
  const refreshQuietly = () => refresh().catch(() => {});

  /** @param {Event} event */
  function noteArrival(event) {
    const { detail } = /** @type {CustomEvent} */ (event);
    if (detail.game !== game) return;
    page.memory.set("photos", [...sent(), detail.photo]);
    refreshQuietly(); // which also outdates an answer that is still on its way
  }

  const leaving = new AbortController();
  news.addEventListener("change", show, { signal: leaving.signal });
  news.addEventListener("arrive", noteArrival, { signal: leaving.signal });
  const unsubscribe = subscribe(`${channel}:photos`, refresh);
  show();
  refreshQuietly();
  return {
    title: gettext("One photo a round"),
    body: [
      h(
        "p.help",
        gettext(
          "Stand high, with the table’s four corners in view. Only you see your photos until the game ends.",
        ),
      ),
      tiles,
      forPicked,
      waitingPhotos(game),
      h(
        ".cluster",
        h(
          "a.button.quiet.small",
          { href: `/games/${game}/photos/` },
          gettext("Add or remove photos"),
        ),
        askScenario && button(".quiet.small", gettext("Enter the scenario"), askScenario),
      ),
    ],
    actions: [h(".stack.tight.camera-actions", finish, shutter)],
    leave() {
      leaving.abort();
      unsubscribe();
    },
  };
}
