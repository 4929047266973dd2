/**
 * An event's writes that wait on this device until the server has answered them (EV-20).
 * One that is refused stays on show, with what was typed, until it is dismissed.
 */

import { button, h } from "../site/dom.js";
import { RequestFailed, request } from "../site/http.js";
import { gettext } from "../site/i18n.js";
import { isStale, reportLostConnection } from "../site/live.js";
import { Outbox } from "../site/outbox.js";
import { Store } from "../site/storage.js";
import { toast } from "../site/toast.js";
import { storedInWords } from "./result-text.js";

/**
 * @typedef {object} Write
 * @property {string} url
 * @property {string} method
 * @property {Record<string, unknown>} body
 * @property {Record<string, string>} headers
 * @property {string} about What was typed and where, in words.
 * @property {string} [typed] The same, without where.
 * @property {string} [side] Whose report it is.
 */

/**
 * @typedef {object} Sender Each of the first two says whether it has told the user.
 * @property {(stored?: string) => boolean} saved With the result that the server holds, if it is one.
 * @property {(error: RequestFailed) => boolean} refused
 * @property {() => void} delayed
 */

/** @type {Map<string, Sender>} The forms on this page that wait. */
const senders = new Map();

/** @type {Outbox<Write>} */
export const outbox = new Outbox(
  new Store("events:"),
  {
    deliver,
    refused: (failure, { key }) => senders.get(key)?.refused(failure) ?? false,
    changed: show,
  },
  { independent: true },
);

/**
 * @param {Write} write
 * @param {Sender} sender
 * @param {boolean} repeatable Whether the same write twice running is meant twice.
 */
export function post(write, sender, repeatable) {
  const earlier = outbox.pending.filter(({ url }) => url === write.url);
  const last = earlier[earlier.length - 1];
  if (!repeatable && last && JSON.stringify(last.body) === JSON.stringify(write.body)) {
    senders.set(last.key, sender);
    return;
  }
  // Of slips for one version of a table, only one can count: the last that was typed.
  const replaced = earlier.filter(({ side }) => "version" in write.body && side === write.side);
  for (const { key } of replaced) senders.delete(key);
  senders.set(outbox.add(write, { delayed: isStale() }), sender);
  outbox.discard(replaced);
}

/** @param {Write & import("../site/outbox.js").Progress} write */
async function deliver({ key, url, method, body, headers, about, side, delayed }) {
  let answer;
  try {
    answer = await request(url, { key, method, body, headers });
  } catch (error) {
    if (error instanceof RequestFailed && error.retriable) reportLostConnection();
    throw error;
  }
  const stored = storedInWords(answer, side);
  const told = senders.get(key)?.saved(stored);
  if (delayed && !told) toast(gettext("Saved: %(what)s", { what: stored ?? about }), "success");
}

function show() {
  const shown = outbox.items.filter((item) => item.delayed || item.refusal);
  for (const { key, refusal } of shown) if (!refusal) senders.get(key)?.delayed();
  document.getElementById("outbox")?.remove();
  document.dispatchEvent(new Event("outbox:changed"));
  if (!shown.length) return;
  const notices = shown.map((item) => {
    const { about: what, refusal } = item;
    const words = refusal
      ? // Release 0.1.0 stored the message alone.
        gettext("Not saved: %(what)s. %(cause)s", { what, cause: refusal.message ?? refusal })
      : gettext("Kept on this device, and will be sent: %(what)s", { what });
    const dismiss = refusal && button(".small", gettext("Dismiss"), () => outbox.discard([item]));
    return h(`p.notice.cluster.spread.${refusal ? "error" : "warning"}`, words, dismiss);
  });
  document.querySelector("main")?.append(h("div", { id: "outbox", role: "status" }, notices));
}

show();
outbox.flush();
