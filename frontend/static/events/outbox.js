/**
 * Writes that wait on this device until the server has answered them (EV-20).
 *
 * Each keeps its retry key, so it takes effect once however often it is sent, from however many
 * tabs. They go in order. One that is refused stays on show, with what was typed, until dismissed.
 */

import { RequestFailed, request } from "../site/http.js";
import { gettext } from "../site/i18n.js";
import { reportLostConnection } from "../site/live.js";
import { toast } from "../site/toast.js";
import { recall, remember } from "./storage.js";

/**
 * @typedef {object} Letter
 * @property {string} key
 * @property {string} url
 * @property {string} method
 * @property {Record<string, unknown>} body
 * @property {Record<string, string>} headers
 * @property {string} about What was typed, in words.
 * @property {boolean} [delayed] It has met a lost connection.
 * @property {string} [refusal]
 */

const RETRY_MS = 5000;

/** @type {Map<string, (error?: RequestFailed) => boolean>} The forms on this page that wait. */
const senders = new Map();
let sending = false;

/** @returns {Letter[]} */
export const letters = () => recall("outbox") ?? [];

/**
 * @param {string} key
 * @param {Partial<Letter> | null} change Null takes the letter out.
 */
function update(key, change) {
  const all = letters().map((letter) =>
    letter.key === key ? change && { ...letter, ...change } : letter,
  );
  remember("outbox", all.filter(Boolean));
  show();
}

/**
 * @param {Letter} letter
 * @param {(error?: RequestFailed) => boolean} answered Says whether it has told the user.
 */
export function post(letter, answered) {
  const same = (/** @type {Letter} */ other) =>
    !other.refusal &&
    other.url === letter.url &&
    JSON.stringify(other.body) === JSON.stringify(letter.body);
  // Pressing again while it waits is not a second write.
  const waiting = letters().find(same);
  if (!waiting) {
    const delayed = letters().some((other) => other.delayed && !other.refusal);
    remember("outbox", [...letters(), { ...letter, delayed }]);
  }
  senders.set((waiting ?? letter).key, answered);
  show();
  flush();
}

async function flush() {
  if (sending) return;
  sending = true;
  const next = () => letters().find((letter) => !letter.refusal);
  try {
    for (let letter = next(); letter && (await deliver(letter)); letter = next());
  } finally {
    sending = false;
  }
}

/**
 * @param {Letter} letter
 * @returns {Promise<boolean>} Whether the server answered.
 */
async function deliver({ key, url, method, body, headers, about, delayed }) {
  /** @type {RequestFailed | undefined} */
  let refusal;
  try {
    await request(url, { key, method, body, headers });
  } catch (error) {
    if (!(error instanceof RequestFailed)) throw error;
    if (error.retriable) {
      remember(
        "outbox",
        letters().map((letter) => ({ ...letter, delayed: true })),
      );
      show();
      reportLostConnection();
      return false;
    }
    refusal = error;
  }
  update(key, refusal ? { refusal: refusal.message } : null);
  const told = senders.get(key)?.(refusal);
  senders.delete(key);
  if (refusal && told) update(key, null);
  if (!refusal && delayed && !told) toast(gettext("Sent: %(what)s", { what: about }), "success");
  return true;
}

function show() {
  const shown = letters().filter((letter) => letter.delayed || letter.refusal);
  document.getElementById("outbox")?.remove();
  document.dispatchEvent(new Event("outbox:changed"));
  if (!shown.length) return;
  const box = Object.assign(document.createElement("div"), { id: "outbox", role: "status" });
  for (const { key, about, refusal } of shown) {
    const line = document.createElement("p");
    line.className = `notice cluster spread ${refusal ? "error" : "warning"}`;
    line.append(
      refusal
        ? gettext("Not saved: %(what)s. %(cause)s", { what: about, cause: refusal })
        : gettext("Kept on this device, and will be sent: %(what)s", { what: about }),
    );
    if (refusal) {
      const dismiss = Object.assign(document.createElement("button"), { type: "button" });
      dismiss.className = "button small";
      dismiss.textContent = gettext("Dismiss");
      dismiss.addEventListener("click", () => update(key, null));
      line.append(dismiss);
    }
    box.append(line);
  }
  document.querySelector("main")?.append(box);
}

document.addEventListener("live:fresh", flush);
addEventListener("online", flush);
addEventListener("storage", show);
setInterval(flush, RETRY_MS);
show();
flush();
