/**
 * How htmx behaves on every page: retry keys, refusals, lost connections and live regions.
 *
 * `<div data-live="CHANNEL …" hx-get="…" hx-trigger="live">` reloads when a channel changes.
 */

import { csrfToken, newKey, RequestFailed, SIGNATURE } from "./http.js";
import { gettext } from "./i18n.js";
import { catchUpLater, reportLostConnection, subscribe } from "./live.js";
import { toast } from "./toast.js";

/** A burst of results costs each viewer one request in this time, not one for each result. */
const REFRESH_GAP_MS = 700;
/** While the burst lasts, the gap grows: the desk of a large event is costly to draw. */
const GAP_GROWTH = 1.25;
const LONGEST_GAP_MS = 3000;
const AFTER_A_FAULT_MS = 10_000;

/** @type {WeakMap<Element, string>} The key of each write that has had no answer yet. */
const keys = new WeakMap();
/** @type {Map<string, () => void>} */
const subscribed = new Map();

/**
 * @param {string} name
 * @param {(detail: any, event: Event) => void} handler
 */
function on(name, handler) {
  document.addEventListener(`htmx:${name}`, (event) => {
    handler(/** @type {CustomEvent} */ (event).detail, event);
  });
}

on("configRequest", ({ verb, elt, headers, triggeringEvent }) => {
  if (triggeringEvent?.type === "live") headers["Live-Reload"] = "true";
  // The page's address may end in a secret, and a proxy may log headers.
  headers["HX-Current-URL"] = location.href.split("#")[0];
  if (verb === "get") return;
  if (!keys.has(elt)) keys.set(elt, newKey());
  headers["Idempotency-Key"] = keys.get(elt);
  headers["X-CSRFToken"] = csrfToken();
});

/** @param {XMLHttpRequest} xhr */
const isOurs = (xhr) => Boolean(xhr.getResponseHeader(SIGNATURE));

on("beforeOnLoad", (detail, event) => {
  if (isOurs(detail.xhr)) return;
  event.preventDefault();
  showFailure(new RequestFailed(0), detail.requestConfig);
});

on("beforeSwap", (detail) => {
  // A form that comes back with its errors.
  const isHtml = detail.xhr.getResponseHeader("Content-Type")?.startsWith("text/html");
  if (isHtml && [400, 409, 422].includes(detail.xhr.status)) {
    detail.shouldSwap = true;
    detail.isError = false;
  }
});

on("afterRequest", ({ xhr, requestConfig }) => {
  if (isOurs(xhr) && xhr.status < 500) keys.delete(requestConfig.elt);
});

/** @type {Map<string, ReturnType<typeof setTimeout>>} */
const catchingUp = new Map();

// After a fault of the server's, no further change may come to make a region reload.
on("beforeSwap", ({ xhr, requestConfig }) => {
  const channel = requestConfig.elt.dataset.live?.match(/\S+/)?.[0];
  if (!channel || requestConfig.triggeringEvent?.type !== "live") return;
  clearTimeout(catchingUp.get(channel));
  const wait = AFTER_A_FAULT_MS * (1 + Math.random() / 4);
  if (xhr.status === 500) catchingUp.set(channel, setTimeout(refresher(channel), wait));
});

/** @type {WeakMap<Element, HTMLElement>} The warning of each region whose reload was refused. */
const outdated = new WeakMap();

/**
 * @param {RequestFailed} error
 * @param {{triggeringEvent?: Event, elt: HTMLElement}} request
 */
function showFailure(error, { triggeringEvent, elt }) {
  const [channel] = elt.dataset.live?.match(/\S+/g) ?? [];
  if (!channel || triggeringEvent?.type !== "live") {
    if (error.retriable && error.status !== 429 && error.status !== 507) reportLostConnection();
    toast(error.message, "error");
  } else if (error.retriable) catchUpLater(channel);
  else {
    const words = gettext("This page is out of date. %(cause)s", { cause: error.message });
    outdated.get(elt)?.remove();
    outdated.set(elt, toast(words, "error", { stay: true }));
  }
}

on("beforeSwap", ({ xhr, requestConfig }) => {
  if (xhr.status < 400) outdated.get(requestConfig.elt)?.remove();
});

for (const failure of ["responseError", "sendError", "timeout"]) {
  on(failure, ({ xhr, requestConfig }) => {
    showFailure(RequestFailed.from(xhr.status, xhr.responseText), requestConfig);
  });
}

/** @param {string} channel */
function refresher(channel) {
  let due = false;
  let resting = false;
  let gap = REFRESH_GAP_MS;
  const refresh = () => {
    due = resting;
    if (resting) return;
    resting = true;
    setTimeout(() => {
      resting = false;
      if (due) refresh();
      else gap = REFRESH_GAP_MS;
    }, gap);
    for (const region of document.querySelectorAll(`[data-live~="${CSS.escape(channel)}"]`)) {
      if (isBusy(region)) due = true;
      else region.dispatchEvent(new Event("live"));
    }
    if (!due) gap = Math.min(gap * GAP_GROWTH, LONGEST_GAP_MS);
  };
  return refresh;
}

/**
 * A region waits while it is loading, or while reloading it would lose what someone is doing.
 * @param {Element} region
 */
function isBusy(region) {
  const typing = region.querySelector("[data-typed]:focus, form:focus-within [data-typed]");
  const working = region.querySelector("form.htmx-request, dialog[open]");
  return region.matches(".htmx-request") || Boolean(typing || working);
}

document.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLElement && target.closest("[data-live]")) target.dataset.typed = "";
});

on("beforeRequest", ({ elt }) => {
  for (const field of elt.closest("form")?.querySelectorAll("[data-typed]") ?? []) {
    delete field.dataset.typed;
  }
});

/** @type {string[]} Reloading a region must not shut what the reader has opened. */
let opened = [];

on("beforeSwap", ({ requestConfig }) => {
  const live = requestConfig.triggeringEvent?.type === "live";
  opened = live ? Array.from(document.querySelectorAll("details[open][id]"), ({ id }) => id) : [];
});

on("afterSwap", () => {
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
});

function watchRegions() {
  const regions = [...document.querySelectorAll("[data-live]")];
  const wanted = regions.flatMap((region) => region.getAttribute("data-live")?.match(/\S+/g) ?? []);
  for (const channel of wanted) {
    if (!subscribed.has(channel)) subscribed.set(channel, subscribe(channel, refresher(channel)));
  }
  for (const [channel, unsubscribe] of subscribed) {
    if (!wanted.includes(channel)) {
      unsubscribe();
      subscribed.delete(channel);
    }
  }
}

// htmx fires this once it has wired up the page, and again for each partial that it swaps in.
on("load", watchRegions);
