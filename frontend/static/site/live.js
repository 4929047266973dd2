/**
 * Live updates for a page. Messages say that a channel changed, and only a feed's say how.
 *
 * While updates may be missing, the page says so and `<html>` has `data-stale`. `data-connected`
 * is there while the connection is up. `document` gets `live:stale` and `live:fresh`.
 */

import { probe } from "./http.js";
import { gettext } from "./i18n.js";
import { LiveConnection, SILENCE_MS } from "./live-connection.js";
import { toast } from "./toast.js";

/** A connection reports its own silence. A longer one means an ended worker, or a sleep. */
const DEAF_MS = SILENCE_MS + 2000;
/** How long a page that wakes may take to connect before it says that it is stale. */
const WAKING_MS = 3000;

const root = document.documentElement;
const renderedAt = Number(root.dataset.renderedAt ?? 0);

/**
 * @typedef {object} Subscription
 * @property {string} channel
 * @property {(news?: any) => unknown} onChange
 * @property {number} seen When the channel last changed, as far as the page has been told.
 * @property {boolean} [behind] It was told of a change, and could not fetch it.
 */

/** @type {Set<Subscription>} */
const subscriptions = new Set();
/** @type {{listen: (channels: string[]) => void, worker?: SharedWorker, spoke?: boolean}?} */
let line = null;
/** @type {HTMLElement | undefined} */
let warning;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let waking;
/** By the wall clock, which goes on while a device sleeps. */
let heardAt = Date.now();
let lineIsDown = false;
let probing = false;
let tuning = false;

export const isStale = () => root.hasAttribute("data-stale");
export const isLive = () => subscriptions.size > 0;

/**
 * Call `onChange` whenever `channel` changes, and after any gap in which it did.
 * If it returns a promise that fails, the page counts as stale and it is called again.
 * @param {string} channel
 * @param {(news?: any) => unknown} onChange
 * @returns {() => void} Ends the subscription.
 */
export function subscribe(channel, onChange) {
  const subscription = { channel, onChange, seen: renderedAt };
  if (!isLive()) heardAt = Date.now();
  subscriptions.add(subscription);
  tuneSoon();
  return () => {
    subscriptions.delete(subscription);
    tuneSoon();
  };
}

/** A request got no answer: say that the page is stale until the server is back. */
export async function reportLostConnection() {
  if (probing) return;
  probing = true;
  showStaleness();
  do {
    await new Promise((resolve) => setTimeout(resolve, 1000 + 1000 * Math.random()));
  } while (!(await probe()));
  probing = false;
  showStaleness();
  tuneSoon();
  for (const subscription of subscriptions) if (subscription.behind) refresh(subscription);
}

/**
 * What changed on a channel could not be fetched: tell its subscribers again once the server is back.
 * @param {string} channel
 */
export function catchUpLater(channel) {
  for (const each of subscriptions) each.behind ||= each.channel === channel;
  reportLostConnection();
}

/**
 * @param {Subscription} subscription
 * @param {any} [news] What the channel carried.
 */
async function refresh(subscription, news) {
  subscription.behind = false;
  try {
    await subscription.onChange(news);
  } catch (error) {
    if (!Object(error).retriable) throw error;
    subscription.behind = true;
    reportLostConnection();
  }
}

/** @param {import("./live-connection.js").News} news */
function hear({ kind, times, carried = {} }) {
  heardAt = Date.now();
  clearTimeout(waking);
  lineIsDown = kind === "down";
  showStaleness();
  if (kind === "ping") return;
  const mine = [...subscriptions].filter(({ channel }) => channel in times);
  if (kind !== "changed") root.toggleAttribute("data-connected", mine.length > 0);
  for (const subscription of mine) {
    const time = times[subscription.channel] ?? 0;
    if (kind === "changed" || time > subscription.seen) {
      subscription.seen = time;
      refresh(subscription, carried[subscription.channel]);
    }
  }
}

function showStaleness() {
  const stale = probing || (lineIsDown && isLive());
  if (stale === isStale()) return;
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
    if (isLive()) line ??= connect();
    line?.listen([...subscriptions].map(({ channel }) => channel));
  });
}

/** Joins the tabs' worker, or starts one if the browser has ended it. */
function connect() {
  if (!("SharedWorker" in globalThis)) return connectWithoutWorker();
  const worker = new SharedWorker(new URL("live-worker.js", import.meta.url), { type: "module" });
  const listen = (/** @type {string[]} */ channels) => worker.port.postMessage(channels);
  const joined = { worker, listen, spoke: false };
  worker.port.onmessage = ({ data }) => {
    joined.spoke = true;
    hear(data);
  };
  worker.onerror = () => reconnect({ withoutWorker: true });
  return joined;
}

/** Without shared workers, as on some phones, only the tab in view holds a connection. */
function connectWithoutWorker() {
  const connection = new LiveConnection(hear);
  return {
    listen: (/** @type {string[]} */ channels) =>
      connection.listen(document.hidden ? [] : channels),
  };
}

/** Nothing tells a page that its worker has been ended, so it never counts on the old one. */
function reconnect({ withoutWorker = false } = {}) {
  heardAt = Date.now();
  if (line?.worker) {
    line.listen([]);
    line.worker.onerror = null;
    line.worker.port.close();
    line = withoutWorker ? connectWithoutWorker() : null;
  }
  tuneSoon();
}

const countAsDown = () => hear({ kind: "down", times: {} });

/** A phone that wakes has usually lost its connection without being told. */
function wake() {
  if (document.hidden) return tuneSoon();
  clearTimeout(waking);
  waking = setTimeout(countAsDown, WAKING_MS);
  reconnect();
}

setInterval(() => {
  const listening = isLive() && (line?.worker || !document.hidden);
  if (!listening || Math.abs(Date.now() - heardAt) < DEAF_MS) return;
  countAsDown();
  reconnect({ withoutWorker: !line?.spoke });
}, 1000);

document.addEventListener("visibilitychange", wake);
addEventListener("pageshow", (event) => event.persisted && wake());
addEventListener("pagehide", () => line?.listen([]));
addEventListener("online", wake);
// A laptop with no network still reaches its own server, so ask before raising the alarm.
addEventListener("offline", async () => {
  if (isLive() && !(await probe())) reportLostConnection();
});
