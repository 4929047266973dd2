/**
 * A link or a form leaves the page only once the site has answered. With no connection the browser
 * would put its error page in this one's place, and plain HTTP allows no service worker to stop it.
 *
 * The link or form then gets `unreachable`. Whoever has something better to offer cancels that.
 */

import { probe } from "./http.js";
import { gettext } from "./i18n.js";
import { isLive, isStale, reportLostConnection } from "./live.js";
import { toast } from "./toast.js";

const onThisComputer = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

/** @type {Element?} The latest to be tapped, while it waits. */
let waiting = null;

/** Asking costs a round trip, so a page with nothing to lose asks only when it has cause. */
function mustAsk() {
  const hasWork = isLive() || document.querySelector("form[data-send]");
  return isStale() || !navigator.onLine || (hasWork && !onThisComputer);
}

/**
 * @param {Event} event
 * @param {HTMLElement} control
 * @param {() => void} leave
 */
async function leaveIfAnswered(event, control, leave) {
  event.preventDefault();
  if (waiting === control) return;
  waiting = control;
  control.classList.add("leaving");
  const answered = await probe();
  control.classList.remove("leaving");
  if (waiting !== control) return;
  waiting = null;
  if (answered) return leave();
  reportLostConnection();
  if (control.dispatchEvent(new Event("unreachable", { bubbles: true, cancelable: true }))) {
    toast(gettext("That needs a connection. This page stays open."), "error");
  }
}

// On the window, so that whatever handles a click or a form itself has had its turn.
addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[href]");
  if (!(link instanceof HTMLAnchorElement) || event.defaultPrevented) return;
  const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey || link.target;
  const samePage = link.hash && link.href.split("#")[0] === location.href.split("#")[0];
  if (elsewhere || samePage || link.hasAttribute("download")) return;
  if (link.origin === location.origin && mustAsk()) {
    leaveIfAnswered(event, link, () => location.assign(link.href));
  }
});

addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement) || event.defaultPrevented) return;
  if (form.getAttribute("method") === "dialog" || form.target || !mustAsk()) return;
  const button = submitter instanceof HTMLButtonElement ? submitter : null;
  leaveIfAnswered(event, form, () => submitAs(form, button));
});

/**
 * Send a form as its button would, without asking the page's listeners a second time.
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement?} button
 */
function submitAs(form, button) {
  // A live region may have been reloaded meanwhile, and a form outside the page is not sent.
  if (!form.isConnected) document.body.append(Object.assign(form, { hidden: true }));
  const unheard = (/** @type {Event} */ event) => event.stopImmediatePropagation();
  const types = ["click", "submit"];
  for (const type of types) addEventListener(type, unheard, { capture: true });
  if (button && !button.disabled) button.click();
  else HTMLFormElement.prototype.submit.call(form);
  for (const type of types) removeEventListener(type, unheard, { capture: true });
}
