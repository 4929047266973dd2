/**
 * A second tap never acts on the next thing.
 *
 * When what lies under the last tap changes, by a redraw, a swap, a dialog or a new page, a small
 * invisible shield covers that spot until a person could have seen the change. A control that stays
 * where it is can be tapped at any pace, unless it sends a form. So can one that is redrawn with the
 * same `data-key` inside an element that has `data-repeats`, for as long as that element lasts.
 */

import { h } from "./dom.js";
import { Store } from "./storage.js";

const DOUBLE_TAP_MS = 500;
const REACTION_MS = 350;
/** On bad wifi, the answer to a tap can take this long to change the page. */
const WATCH_MS = 10_000;
const FINGER_PIXELS = 24;
const CONTROL = "a[href], button, input, label, select, summary, textarea, [role=button]";

/**
 * @typedef {object} Tap
 * @property {number} x
 * @property {number} y
 * @property {number} at
 * @property {Element?} control What is under it now.
 * @property {Element?} [holder] The `data-repeats` element that it fell in.
 * @property {string} [successor] How the control that took its place looks.
 */

const store = new Store("taps:", "sessionStorage");
const shield = h(".tap-shield");
const changes = new MutationObserver(look);
/** @type {Tap?} */
let tap = null;
let lowering = 0;

function raise() {
  if (!tap) return;
  const { x, y, at } = tap;
  shield.style.left = `${x - FINGER_PIXELS}px`;
  shield.style.top = `${y - FINGER_PIXELS}px`;
  shield.style.width = shield.style.height = `${2 * FINGER_PIXELS}px`;
  // Nothing outside a modal dialog can be on top of it.
  const host = under(tap)?.closest("dialog") ?? document.documentElement;
  if (shield.parentNode !== host) host.append(shield);
  clearTimeout(lowering);
  const wait = Math.max(REACTION_MS, DOUBLE_TAP_MS - Math.abs(Date.now() - at));
  lowering = setTimeout(() => shield.remove(), wait);
}

/** @param {Tap} spot */
function under({ x, y }) {
  return document.elementsFromPoint(x, y).find((element) => element !== shield);
}

/** @param {Tap?} next */
function watch(next) {
  tap = next;
  shield.remove();
  if (tap) changes.observe(document, { subtree: true, childList: true, attributes: true });
  else changes.disconnect();
}

function look() {
  if (!tap) return;
  if (Date.now() - tap.at > WATCH_MS) return watch(null);
  const before = tap.control;
  const now = under(tap)?.closest(CONTROL) ?? null;
  if (now === before) return;
  tap.control = now;
  const key = now?.getAttribute("data-key");
  const redrawn = tap.holder?.contains(now) && key && key === before?.getAttribute("data-key");
  // A live region may load again and bring the same control.
  const looks = `${now?.closest("form")?.getAttribute("action")} ${now?.outerHTML}`;
  if (redrawn || looks === tap.successor) return;
  tap.successor = looks;
  raise();
}

/** @param {MouseEvent} event */
function onClick({ target, detail, isTrusted, clientX: x, clientY: y }) {
  // A key, a script or a label can click too.
  if (!detail || !isTrusted || !(target instanceof Element)) return;
  const spot = { x, y, at: Date.now(), control: null };
  const control = under(spot)?.closest(CONTROL) ?? null;
  watch({ ...spot, control, holder: target.closest("[data-repeats]") });
  if (control instanceof HTMLButtonElement && control.type === "submit" && control.form) raise();
}

/** @param {PointerEvent} event */
function onPointer({ clientX, clientY }) {
  const away = tap && Math.max(Math.abs(clientX - tap.x), Math.abs(clientY - tap.y));
  if (away && away > FINGER_PIXELS + 1) watch(null);
}

/** @param {Event} event */
function absorb(event) {
  if (event.target !== shield) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (event.type === "pointerdown") raise();
}

/** The last key, and what it was pressed on. @type {{key: string, at: number, on: Element}?} */
let pressed = null;

/**
 * The same for Enter and Space, when the focus has passed from what is gone to the next button.
 * @param {KeyboardEvent} event
 */
function onKey(event) {
  const { key, target } = event;
  if (!(target instanceof Element)) return;
  const again = pressed?.key === key && Date.now() - pressed.at < DOUBLE_TAP_MS;
  const acts = (key === "Enter" || key === " ") && target.matches("button");
  const redrawn = target.closest("[data-repeats]");
  if (pressed && again && acts && !redrawn && !pressed.on.getClientRects().length) {
    event.preventDefault();
    pressed.at = Date.now();
  } else pressed = { key, at: Date.now(), on: target };
}

/** The tap that opened this page may be followed by another. */
function carryOver() {
  const last = store.get("last");
  store.set("last", null);
  if (!last || Date.now() - last.at > WATCH_MS) return;
  watch({ ...last, control: null });
  raise();
}

for (const type of ["pointerdown", "pointerup", "mousedown", "click"]) {
  addEventListener(type, absorb, { capture: true });
}
addEventListener("click", onClick, { capture: true });
addEventListener("pointerdown", onPointer, { capture: true });
addEventListener("pointermove", onPointer, { capture: true });
addEventListener("keydown", onKey, { capture: true });
addEventListener("scroll", look, { capture: true, passive: true });
addEventListener("pagehide", () => store.set("last", tap && { x: tap.x, y: tap.y, at: tap.at }));
addEventListener("pageshow", ({ persisted }) => persisted && carryOver());
carryOver();
