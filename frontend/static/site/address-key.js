/**
 * Keeps a page's key at the end of its address, and brings a key that this browser does not hold
 * to the server. See frontend/address_keys/keys.py.
 */

import { byId } from "./dom.js";

const PREFIX = "#key=";
const OPENING = "/open/";

const own = document.querySelector("meta[name=address-key]")?.getAttribute("content");
const given = location.hash.startsWith(PREFIX) ? location.hash.slice(PREFIX.length) : "";

/** @param {string} [key] */
function show(key) {
  const fragment = key ? PREFIX + key : "";
  history.replaceState(history.state, "", location.pathname + location.search + fragment);
}

/** @param {string} key */
function keepInAddress(key) {
  // Any other fragment is first left to do its work.
  if (location.hash) addEventListener("load", () => show(key));
  else show(key);
  addEventListener("hashchange", () => {
    if (location.hash.startsWith(PREFIX)) location.reload();
    else show(key);
  });
  // Browsers print the address in the margin.
  addEventListener("beforeprint", () => show());
  addEventListener("afterprint", () => show(key));
  // The session is gone, as after a lost secret key. The sign-in page would not get the key.
  document.addEventListener("htmx:beforeOnLoad", (event) => {
    const { xhr, requestConfig } = /** @type {CustomEvent} */ (event).detail;
    const sentToSignIn = xhr.getResponseHeader("HX-Redirect")?.includes("/sign-in/");
    if (!sentToSignIn || requestConfig.triggeringEvent?.type !== "live") return;
    event.preventDefault();
    location.reload();
  });
}

if (location.pathname === OPENING) {
  const form = byId("open-address");
  if (given && form instanceof HTMLFormElement) {
    const next = new URLSearchParams(location.search).get("next") ?? "/";
    /** @type {HTMLInputElement} */ (form.elements.namedItem("address")).value =
      next + location.hash;
    show();
    form.hidden = true;
    form.submit();
  }
} else if (given && typeof own === "string" && given !== own) {
  const signingIn = new URLSearchParams(location.search).get("next");
  const next = signingIn ?? location.pathname + location.search;
  location.replace(`${OPENING}?${new URLSearchParams({ next })}${location.hash}`);
} else if (own) keepInAddress(own);
// A redirect carries a fragment along, perhaps to a page whose address is there to be shared.
else if (given) show();
