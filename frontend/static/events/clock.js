/**
 * Counts down every `.clock` from the time left that the server wrote into it.
 *
 * Only the time that has passed is measured here, so a phone whose own clock is wrong still shows
 * the server's. A cached page gives the moment that its clock ends, and the server is asked the
 * time. A clock sends `clock:signal` as it passes a warning and as time is called.
 */

import { probe } from "../site/http.js";

const TICK_MS = 250;

/** @type {WeakMap<Element, number>} When each clock arrived, by `elapsed`. */
const arrivals = new WeakMap();
/** @type {number | undefined} The time left at the last tick, through reloads of the clock. */
let before;
let slept = 0;
let hidden = { wall: 0, steady: 0 };

const elapsed = () => performance.now() + slept;

/** @type {number | undefined} The server's time less `elapsed`, in milliseconds. */
let serverOffset;
let asked = false;

async function askTheTime() {
  asked = true;
  const answer = await probe();
  if (!answer) document.addEventListener("live:fresh", askTheTime, { once: true });
  // The header is cut to a whole second. Without it, this device's clock is the best there is.
  const time = Date.parse(answer?.headers.get("Date") ?? "") + 500 || Date.now();
  serverOffset = time - elapsed();
  tick();
}

/**
 * @param {HTMLElement} clock
 * @returns {number | undefined} Nothing until the server has told the time.
 */
function secondsLeft(clock) {
  const { ends, seconds } = clock.dataset;
  if (ends) {
    if (!asked) askTheTime();
    return serverOffset === undefined ? undefined : +ends - (elapsed() + serverOffset) / 1000;
  }
  const passed = "running" in clock.dataset ? elapsed() - (arrivals.get(clock) ?? 0) : 0;
  return Number(seconds) - passed / 1000;
}

// The steady timer stops while a phone sleeps. Its own clock, right or wrong, says for how long.
document.addEventListener("visibilitychange", () => {
  const now = { wall: Date.now(), steady: performance.now() };
  if (document.hidden) hidden = now;
  else if (hidden.wall && document.querySelector(".clock")) {
    slept += Math.max(0, now.wall - hidden.wall - (now.steady - hidden.steady));
  }
});

/** @param {number} seconds */
function format(seconds) {
  const whole = seconds > 0 ? Math.ceil(seconds) : Math.floor(-seconds);
  const rest = String(whole % 60).padStart(2, "0");
  return `${seconds <= -1 ? "+" : ""}${Math.floor(whole / 60)}:${rest}`;
}

/** @param {number} [arrival] */
function tick(arrival) {
  for (const clock of document.querySelectorAll(".clock")) {
    if (!(clock instanceof HTMLElement)) continue;
    if (!arrivals.has(clock)) arrivals.set(clock, arrival ?? elapsed());
    const left = secondsLeft(clock);
    if (left === undefined) continue;
    const warnings = (clock.dataset.warnings?.match(/\d+/g) ?? []).map((n) => Number(n) * 60);
    if (clock.textContent !== format(left)) clock.textContent = format(left);
    const late = warnings.some((warning) => left <= warning);
    clock.dataset.phase = left <= 0 ? "time" : late ? "warning" : "play";
    const crossed = [0, ...warnings].find((mark) => left <= mark && mark < (before ?? left));
    if (crossed !== undefined) {
      clock.dispatchEvent(new CustomEvent("clock:signal", { bubbles: true, detail: crossed }));
    }
    // A reloaded clock may be a moment behind the old one; that must not signal twice.
    before = before !== undefined && left > before && left - before < 5 ? before : left;
  }
}

const [load] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
tick(load?.responseStart);
setInterval(() => tick(), TICK_MS);
document.addEventListener("htmx:afterSwap", () => tick());
