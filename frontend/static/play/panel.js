/** What the panel shows: which control is next, and what stands above and below it. */

import { button, h } from "../site/dom.js";
import { gettext, ngettext } from "../site/i18n.js";
import { capital } from "../site/text.js";
import { camera } from "./camera.js";
import { CONTROLS } from "./controls/index.js";
import { manualReminder } from "./controls/manual-reminder.js";
import { deployAhead } from "./deploy-ahead.js";
import { editor } from "./editor.js";
import { die, unitLabel } from "./game-components.js";
import { mendingControl } from "./mending.js";
import { refusalNotice } from "./notices.js";
import { offlineControl } from "./offline-recording.js";
import { thinking } from "./pace.js";
import { accepting, proposedSteps } from "./proposal.js";
import { depthChoice } from "./recording-depth.js";
import { gameOver, resultForm } from "./result.js";
import { offersPlans, sayAhead } from "./say-ahead.js";

/** @import {PlayPage} from "./play-page.js" */
/** @import {Control} from "./types.js" */

/** Even a record of rounds needs to know the scenario. */
const SCENARIO = ["toss", "scenario-card", "zone"];
const IN_PLAY = ["choice", "many", "place", "chance", "proposal", "waiting", "reveal", "orders"];

/**
 * @param {PlayPage} page
 * @returns {{name: string, purpose: string, make: () => Control}}
 */
export function nextControl(page) {
  const { screen, outbox } = page;
  const { decision, proposal } = screen;
  const moment = `${screen.sequence} ${page.shownStop} ${outbox.items.length}`;
  /** @type {(name: string, make: () => Control, purpose?: string) => ReturnType<typeof nextControl>} */
  const next = (name, make, purpose = moment) => ({ name, make, purpose: `${name} ${purpose}` });

  const { screen: ahead, over } = page.ahead;
  const mending = mendingControl(page);
  if (mending) return mending;
  if (ahead.result) return next("over", () => gameOver(page));
  if (screen.needs_restart) return next("restart", () => restart(page));
  if (page.recording) {
    const { round } = ahead;
    if (over) return next("waiting", () => ({ title: gettext("The game is recorded."), body: [] }));
    if (round === 0 && !page.memory.get("depth")) return next("depth", () => depthChoice(page), "");
    if (page.depth === "result") return next("result", () => resultForm(page), "");
    const choosing = !outbox.behind && SCENARIO.includes(decision?.kind ?? "");
    if (page.depth === "photos" && !(choosing && page.asksScenario)) {
      const askScenario = () => page.askScenario(true);
      const make = () => camera(page, { askScenario: choosing && askScenario });
      return next("camera", make, String(choosing));
    }
    if ((page.depth === "round" && !choosing) || (outbox.behind && round === 0)) {
      return next("checkpoint", () => editor(page, { checkpoint: true }));
    }
    if (outbox.behind && !screen.mending) return next("unasked", () => offlineControl(page));
  }
  if (decision) {
    // Orders outlast the opponent's entries, which must not disturb a player at their dials.
    const purpose = decision.form === "orders" ? `${decision.id} ${decision.answered}` : moment;
    return next(decision.form, () => asking(page, decision), purpose);
  }
  if (proposal.commands.length) return next("proposal", () => accepting(page));
  return next(
    "waiting",
    () => waiting(page),
    `${moment} ${screen.waiting} ${screen.invite} ${JSON.stringify(screen.standing?.deployment)}`,
  );
}

/**
 * @param {PlayPage} page
 * @param {import("./types.js").Decision} decision
 * @returns {Control}
 */
function asking(page, decision) {
  const control = CONTROLS[decision.form](decision, page);
  if (!page.atTable || decision.form === "reveal") return control;
  const ways = h(
    ".cluster.ways-out",
    page.shownStop !== null && button(".quiet.small", gettext("Back"), () => page.reopen(null)),
    button(".quiet.small", gettext("Skip this"), () => page.skip()),
    page.asksScenario &&
      button(".quiet.small", gettext("Back to the photos"), () => page.askScenario(false)),
  );
  return { ...control, body: [control.body, proposedSteps(page), ways] };
}

/**
 * @param {PlayPage} page
 * @returns {Control}
 */
function waiting(page) {
  const { waiting: title, active, attack } = page.screen;
  const minutes = Math.ceil(page.reference.delay / 60);
  const late = gettext("Spectators see this game %(minutes)s min late.", { minutes });
  page.lookAt([active, attack?.defender ?? ""]);
  if (page.screen.undo?.withdraws) return withdrawing(page, page.screen.undo.to);
  if (page.screen.thinking) return { title, body: thinking() };
  if (page.screen.standing?.undeployed.length) return deployAhead(page);
  const { standing, phase } = page.screen;
  const plans = phase === "activation" && standing && offersPlans(page);
  return {
    title,
    body: [
      minutes > 0 && h("p.help", late),
      plans && button("", gettext("Say ahead"), () => page.open(() => sayAhead(page))),
    ],
  };
}

/**
 * @param {PlayPage} page
 * @param {number} to
 * @returns {Control}
 */
function withdrawing(page, to) {
  const label = gettext("Withdraw the request");
  return {
    title: page.screen.waiting,
    body: [],
    actions: button("", label, () => page.send(label, { entry: "take-back", to })),
  };
}

/**
 * @param {PlayPage} page
 * @returns {Control}
 */
function restart(page) {
  const label = gettext("Restart the activation");
  return {
    title: gettext("The site was upgraded in the middle of this activation."),
    body: [],
    actions: button(".primary", label, () => page.send(label, { entry: "restart" })),
  };
}

/**
 * Who is acting, and the attack under way.
 * @param {PlayPage} page
 * @param {string} control Its name.
 */
export function context(page, control) {
  const { reference, screen } = page;
  if (!IN_PLAY.includes(control)) return null;
  const { attack, decision } = screen;
  const active = screen.units[screen.active];
  const answerer =
    decision && decision.form !== "chance" && screen.phase === "setup" && page.atTable;
  const shared = decision && reference.both_sides && !page.atTable;
  const noRunes = page.recording && control === "reveal" && !screen.energy.length;
  const settingUp = page.recording && screen.phase === "setup";
  const atOnce = () => page.open(() => editor(page, { checkpoint: true }));
  return [
    (settingUp || shared) &&
      h(
        "p.cluster.spread",
        (answerer || shared) && h(`span.badge.side-${decision.seat}`, screen.names[decision.seat]),
        settingUp && button(".small", gettext("Set up all at once"), atOnce),
      ),
    active && !attack && h("p.acting", unitLabel(active), h("span.muted", capital(screen.order))),
    attack &&
      h(
        ".attack",
        h("p", h("strong", attack.title), h("span.muted", attack.facts)),
        !["reroll", "roll-again"].includes(decision?.kind ?? "") &&
          h(
            ".faces",
            attack.dice.map(([colour, face]) => die(reference, colour, face)),
          ),
      ),
    manualReminder(page, active),
    noRunes &&
      h(
        "p.manual-reminder",
        h("span", gettext("No runes are recorded.")),
        button(".quiet.small", gettext("Enter them"), () => page.adjust("")),
      ),
  ];
}

/**
 * The board cannot be redrawn without the server, so the losses that it lacks are put in words.
 * @param {PlayPage} page
 */
function lossesAhead({ ahead, screen }) {
  const changed = Object.values(ahead.screen.units)
    .filter(({ id, figures }) => figures !== screen.units[id].figures)
    .map(({ name, figures, bought }) => `${name} ${figures}/${bought}`);
  const text = gettext("Figures left, not yet on the board: %(units)s", {
    units: changed.join(", "),
  });
  return changed.length > 0 && h("p.small", text);
}

/**
 * What is waiting to be sent, and the way out if the first of it no longer fits.
 * @param {PlayPage} page
 */
export function queuedRequests(page) {
  const { outbox } = page;
  const { items } = outbox;
  if (!outbox.behind) return null;
  const [{ refusal, label }] = items;
  const count = ngettext(
    "%(count)s entry is waiting on this device.",
    "%(count)s entries are waiting on this device.",
    items.length,
  );
  const list = h(
    "details",
    { open: Boolean(document.querySelector("#outbox details[open]")) },
    h("summary", count),
    h(
      "ol",
      items.map((item) => h("li", item.label)),
    ),
  );
  const advice = gettext("No connection. Keep this page open.");
  if (!refusal) return h(".notice.warning", list, lossesAhead(page), h("p.small", advice));
  return h(
    ".stack.tight",
    h("strong", gettext("“%(entry)s” no longer fits the game.", { entry: label })),
    refusalNotice(page.reference, refusal),
    list,
    h(
      ".cluster",
      button(".primary.small", gettext("Drop it and go on"), () =>
        outbox.discard(items.slice(0, 1)),
      ),
      items.length > 1 &&
        button(".danger.small", gettext("Drop them all"), () => outbox.discard(items)),
    ),
  );
}
