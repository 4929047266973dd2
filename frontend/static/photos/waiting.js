/** What a player is told of the photos that have not arrived. */

import { button, fill, h } from "../site/dom.js";
import { gettext, ngettext } from "../site/i18n.js";
import { files, giveUp, news, tryAgain, waitingFor } from "../site/photo-outbox.js";

/** @import {WaitingPhoto} from "../site/photo-outbox.js" */

/**
 * An element that keeps itself up to date.
 * @param {string} game
 */
export function waitingPhotos(game) {
  const element = h(".waiting-photos.stack.tight", { role: "status" });
  let shown = "";
  const show = () => {
    const items = waitingFor(game);
    if (JSON.stringify(items) === shown) return; // Each failed attempt would redraw its buttons.
    shown = JSON.stringify(items);
    const pending = items.filter((item) => !item.refusal);
    const refused = items.filter((item) => item.refusal);
    fill(element, pending.length > 0 && progress(pending), refused.map(refusal));
  };
  news.addEventListener("change", show);
  show();
  return element;
}

/** @param {WaitingPhoto[]} pending */
function progress(pending) {
  const count = pending.length;
  if (!pending.some((item) => item.delayed)) {
    return h(
      "p.notice.info",
      ngettext("Sending %(count)s photo…", "Sending %(count)s photos…", count),
    );
  }
  return h(
    "p.notice.warning",
    ngettext(
      "%(count)s photo waits on this device.",
      "%(count)s photos wait on this device.",
      count,
    ),
    " ",
    pending.every((item) => files.lasts(item.file))
      ? gettext("Sending goes on whenever this site is open.")
      : gettext("This browser cannot store photos, so keep this page open."),
  );
}

/** @param {WaitingPhoto} item */
function refusal(item) {
  const { name } = item;
  const message = item.refusal?.message ?? "";
  const hopeless = ["invalid", "lost"].includes(item.refusal?.code ?? "");
  return h(
    ".notice.error.stack.tight",
    h("p", message.includes(name) ? message : `${name}: ${message}`),
    h(
      ".cluster",
      !hopeless && button(".small", gettext("Try again"), () => tryAgain(item)),
      !hopeless && button(".small", gettext("Save a copy"), () => save(item)),
      button(".small", gettext("Discard"), () => giveUp(item)),
    ),
  );
}

/** @param {WaitingPhoto} item */
async function save({ file, name }) {
  const bytes = await files.get(file);
  if (bytes) h("a", { href: URL.createObjectURL(new Blob([bytes])), download: name }).click();
}
