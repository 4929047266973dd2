/**
 * An event's writes that wait on this device until the server has answered them (EV-20).
 * One that is refused stays on show, with what was typed, until it is dismissed.
 */

import { RequestFailed, request } from "../site/http.js";
import { gettext } from "../site/i18n.js";
import { reportLostConnection } from "../site/live.js";
import { Outbox } from "../site/outbox.js";
import { Store } from "../site/storage.js";
import { toast } from "../site/toast.js";

/**
 * @typedef {object} Write
 * @property {string} url
 * @property {string} method
 * @property {Record<string, unknown>} body
 * @property {Record<string, string>} headers
 * @property {string} about What was typed, in words.
 */

/** @type {Map<string, (error?: RequestFailed) => boolean>} The forms on this page that wait. */
const senders = new Map();

/** @type {Outbox<Write>} */
export const outbox = new Outbox(
  new Store("events:"),
  {
    deliver,
    refused: (failure, { key }) => senders.get(key)?.(failure) ?? false,
    changed: show,
  },
  { independent: true },
);

/**
 * @param {Write} write
 * @param {(error?: RequestFailed) => boolean} answered Says whether it has told the user.
 */
export function post(write, answered) {
  // Pressing again while it waits is not a second write, unless another has come between.
  const last = outbox.pending.filter(({ url }) => url === write.url).pop();
  const again = last && JSON.stringify(last.body) === JSON.stringify(write.body);
  senders.set(again ? last.key : outbox.add(write), answered);
}

/** @param {Write & import("../site/outbox.js").Progress} write */
async function deliver({ key, url, method, body, headers, about, delayed }) {
  try {
    await request(url, { key, method, body, headers });
  } catch (error) {
    if (error instanceof RequestFailed && error.retriable) reportLostConnection();
    throw error;
  }
  const told = senders.get(key)?.();
  if (delayed && !told) toast(gettext("Sent: %(what)s", { what: about }), "success");
}

function show() {
  const shown = outbox.items.filter((item) => item.delayed || item.refusal);
  document.getElementById("outbox")?.remove();
  document.dispatchEvent(new Event("outbox:changed"));
  if (!shown.length) return;
  const box = Object.assign(document.createElement("div"), { id: "outbox", role: "status" });
  for (const item of shown) {
    const { about: what, refusal } = item;
    const line = document.createElement("p");
    line.className = `notice cluster spread ${refusal ? "error" : "warning"}`;
    line.append(
      refusal
        ? // Release 0.1.0 stored the message alone.
          gettext("Not saved: %(what)s. %(cause)s", { what, cause: refusal.message ?? refusal })
        : gettext("Kept on this device, and will be sent: %(what)s", { what }),
    );
    if (refusal) {
      const dismiss = Object.assign(document.createElement("button"), { type: "button" });
      dismiss.className = "button small";
      dismiss.textContent = gettext("Dismiss");
      dismiss.addEventListener("click", () => outbox.discard([item]));
      line.append(dismiss);
    }
    box.append(line);
  }
  document.querySelector("main")?.append(box);
}

show();
outbox.flush();
