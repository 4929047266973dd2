/**
 * Live updates for a page. Messages say that a channel changed, and only a feed's say how.
 *
 * While updates may be missing, the page says so and `<html>` has `data-stale`. `data-connected`
 * is there while the connection is up. `document` gets `live:stale` and `live:fresh`.
 */

import { gettext } from "./i18n.js";
import { LiveConnection } from "./live-connection.js";
import { toast } from "./toast.js";

const root = document.documentElement;
const renderedAt = Number(root.dataset.renderedAt ?? 0);

/** @type {Set<{channel: string, onChange: (carried?: any) => unknown, seen: number}>} */
const subscriptions = new Set();
/** @type {((channels: string[]) => void) | undefined} */
let listen;
/** @type {HTMLElement | undefined} */
let warning;
let lineIsDown = false;
let probing = false;
let tuning = false;

/**
 * Call `onChange` whenever `channel` changes, and after any gap in which it may have.
 * If it returns a promise that fails, the page counts as stale and it is called again.
 * @param {string} channel
 * @param {(carried?: any) => unknown} onChange Gets a feed's message, but nothing after a gap.
 * @returns {() => void} Ends the subscription.
 */
export function subscribe(channel, onChange) {
  const subscription = { channel, onChange, seen: renderedAt };
  subscriptions.add(subscription);
  tuneSoon();
  return () => {
    subscriptions.delete(subscription);
    tuneSoon();
  };
}

/** A request got no answer: say that the page is stale until the server is back, then catch up. */
export async function reportLostConnection() {
  if (probing) return;
  probing = true;
  showStaleness();
  do {
    await new Promise((resolve) => setTimeout(resolve, 1000 + 1000 * Math.random()));
  } while (!(await serverAnswers()));
  probing = false;
  showStaleness();
  tuneSoon();
  for (const { onChange } of subscriptions) refresh(onChange);
}

function serverAnswers() {
  return fetch("/healthz", { cache: "no-store", signal: AbortSignal.timeout(5000) }).then(
    // A wifi's sign-in page is no answer.
    ({ ok, headers }) => ok && !headers.get("Content-Type")?.includes("html"),
    () => false,
  );
}

/** @param {() => unknown} onChange */
async function refresh(onChange) {
  try {
    await onChange();
  } catch (error) {
    // `fetch` fails with a TypeError; `request` says whether to try again.
    const lost = error instanceof TypeError ? !(await serverAnswers()) : Object(error).retriable;
    if (!lost) throw error;
    reportLostConnection();
  }
}

/** @param {import("./live-connection.js").News} news */
function hear({ kind, times, spread = {}, carried = {} }) {
  lineIsDown = kind === "down";
  showStaleness();
  const mine = [...subscriptions].filter(({ channel }) => channel in times);
  if (kind !== "changed") root.toggleAttribute("data-connected", mine.length > 0);
  for (const subscription of mine) {
    const time = times[subscription.channel] ?? 0;
    if (kind === "changed" || time > subscription.seen) {
      subscription.seen = time;
      const wait = Math.random() * (spread[subscription.channel] ?? 0);
      if (!wait) refresh(() => subscription.onChange(carried[subscription.channel]));
      else
        setTimeout(() => subscriptions.has(subscription) && refresh(subscription.onChange), wait);
    }
  }
}

function showStaleness() {
  const stale = probing || (lineIsDown && subscriptions.size > 0);
  if (stale === root.hasAttribute("data-stale")) return;
  root.toggleAttribute("data-stale", stale);
  warning?.remove();
  if (stale) {
    const message = gettext("No connection. This page may be out of date; it will catch up.");
    warning = toast(message, "warning", { stay: true });
    warning.id = "stale";
  }
  document.dispatchEvent(new Event(stale ? "live:stale" : "live:fresh"));
}

function tuneSoon() {
  if (tuning) return;
  tuning = true;
  queueMicrotask(() => {
    tuning = false;
    if (subscriptions.size) listen ??= connect();
    listen?.([...subscriptions].map(({ channel }) => channel));
  });
}

/** @returns {(channels: string[]) => void} */
function connect() {
  if (!("SharedWorker" in globalThis)) return connectWithoutWorker();
  const worker = new SharedWorker(new URL("live-worker.js", import.meta.url), { type: "module" });
  worker.port.onmessage = ({ data }) => hear(data);
  worker.onerror = () => {
    listen = connectWithoutWorker();
    tuneSoon();
  };
  return (channels) => worker.port.postMessage(channels);
}

/** Without shared workers, as on some phones, only the tab in view holds a connection. */
function connectWithoutWorker() {
  const connection = new LiveConnection(hear);
  return (/** @type {string[]} */ channels) => connection.listen(document.hidden ? [] : channels);
}

// A phone that wakes has usually lost its connection without being told.
document.addEventListener("visibilitychange", tuneSoon);
addEventListener("pageshow", (event) => event.persisted && tuneSoon());
addEventListener("pagehide", () => listen?.([]));
addEventListener("online", tuneSoon);
// A laptop with no network still reaches its own server, so ask before raising the alarm.
addEventListener("offline", async () => {
  if (subscriptions.size && !(await serverAnswers())) reportLostConnection();
});
