/** The game's pace: the time left, claiming a game whose time has run out, and news of an absence. */

import { button, byId, fill, h } from "../site/dom.js";
import { gettext, ngettext } from "../site/i18n.js";
import { askFirst } from "./notices.js";

/** @import {PlayPage} from "./play-page.js" */

const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
let ticking = 0;

/**
 * It counts from when the screen came, so the device's own date need not be right.
 * @param {PlayPage} page
 */
export function showPace(page) {
  const { pace, claim_in } = page.screen;
  const came = Date.now();
  let offered = false;
  function tick() {
    const passed = (Date.now() - came) / 1000;
    fill(byId("pace"), pace && [clock(page, pace.seconds - passed), h("span", pace.label)]);
    if (offered || claim_in === null || claim_in > passed) return;
    offered = true;
    fill(byId("abandoned"), claim(page));
  }
  clearInterval(ticking);
  fill(byId("abandoned"));
  fill(byId("away"), answeredForYou(page) || standingOffer(page));
  tick();
  if (pace?.seat != null) ticking = setInterval(tick, 5000);
}

/**
 * @param {PlayPage} page
 * @param {number} seconds
 */
function clock({ screen, reference }, seconds) {
  const seat = screen.pace?.seat;
  if (seat == null) return null;
  const values = { name: screen.names[seat], time: duration(seconds) };
  const own = seat === reference.seat;
  if (seconds <= 0) {
    return h("b", own ? gettext("Your time is up") : gettext("Time is up for %(name)s", values));
  }
  const text = own
    ? gettext("You have %(time)s", values)
    : gettext("%(time)s for %(name)s", values);
  return h("b", text);
}

/** Rounded down, so that it never promises more than there is. @param {number} seconds */
function duration(seconds) {
  const days = Math.floor(seconds / DAY);
  const hours = Math.floor((seconds % DAY) / HOUR);
  const minutes = Math.floor((seconds % HOUR) / MINUTE);
  if (days) return gettext("%(days)s d %(hours)s h", { days, hours });
  if (hours) return gettext("%(hours)s h %(minutes)s min", { hours, minutes });
  return gettext("%(minutes)s min", { minutes: minutes || "<1" });
}

/** @param {PlayPage} page */
function claim(page) {
  const label = gettext("End the game as abandoned");
  const question = gettext(
    "Your opponent has kept the game waiting a long time. If you end it, they forfeit.",
  );
  const end = () => page.send(label, { entry: "claim-abandoned" });
  return button(".danger.small.block", label, () => askFirst(question, label, end));
}

/** @param {PlayPage} page */
function answeredForYou({ screen, reference }) {
  const count = screen.standing?.answered ?? 0;
  const text = ngettext(
    "%(count)s answer was given for you",
    "%(count)s answers were given for you",
    count,
  );
  return count > 0 && h("a.small", { href: `${reference.urls.answers}#answered` }, text);
}

/** Until a slow game's second round, which is time enough to have seen it. @param {PlayPage} page */
function standingOffer({ screen: { pace, standing, round }, reference }) {
  const text = gettext("Leave standing answers, and need fewer visits");
  const useful = pace?.slow && standing && !standing.has_defaults && round < 2;
  return useful && h("a.small", { href: reference.urls.answers }, text);
}

export function thinking() {
  const spinner = h("span.spinner", { "aria-hidden": true });
  return h("p.thinking", { role: "status" }, spinner, gettext("The bot is thinking…"));
}
