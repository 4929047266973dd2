/** What the panel shows: which control is next, and what stands above and below it. */

import { gettext, ngettext } from "../site/i18n.js";
import { CONTROLS } from "./controls/index.js";
import { depthChoice } from "./depth.js";
import { button, byId, capital, fill, h } from "./dom.js";
import { unaskedEntry } from "./dropout.js";
import { editor } from "./editor.js";
import { die, manualReminder, unitLabel } from "./pieces.js";
import { accepting, proposedSteps } from "./proposal.js";
import { gameOver, resultEntry } from "./result.js";

/** @import {Control, Desk} from "./types.js" */

/** Even a record of rounds needs to know the scenario. */
const SCENARIO = ["toss", "scenario-card", "zone"];

/**
 * @param {Desk} desk
 * @returns {{name: string, purpose: string, make: () => Control}}
 */
export function nextControl(desk) {
  const { screen, outbox } = desk;
  const { decision, proposal } = screen;
  const moment = `${screen.sequence} ${desk.shownStop} ${outbox.items.length}`;
  /** @type {(name: string, make: () => Control, purpose?: string) => ReturnType<typeof nextControl>} */
  const next = (name, make, purpose = moment) => ({ name, make, purpose: `${name} ${purpose}` });

  const { screen: ahead, over } = desk.ahead;
  if (ahead.result) return next("over", () => gameOver(desk));
  if (screen.needs_restart) return next("restart", () => restart(desk));
  if (desk.recording) {
    const { round } = ahead;
    if (over) return next("waiting", () => ({ title: gettext("The game is recorded."), body: [] }));
    if (round === 0 && !desk.memory.get("depth")) return next("depth", () => depthChoice(desk), "");
    if (desk.depth === "result") return next("result", () => resultEntry(desk), "");
    const choosing = !outbox.behind && SCENARIO.includes(decision?.kind ?? "");
    if ((desk.depth === "round" && !choosing) || (outbox.behind && round === 0)) {
      return next("checkpoint", () => editor(desk, { checkpoint: true }));
    }
    if (outbox.behind) return next("unasked", () => unaskedEntry(desk));
  }
  if (decision) {
    // Orders outlast the opponent's entries, which must not disturb a player at their dials.
    const purpose = decision.form === "orders" ? `${decision.id} ${decision.answered}` : moment;
    return next(decision.form, () => asking(desk, decision), purpose);
  }
  if (proposal.commands.length) return next("proposal", () => accepting(desk));
  return next("waiting", () => waiting(desk), `${moment} ${screen.waiting} ${screen.invite}`);
}

/**
 * @param {Desk} desk
 * @param {import("./types.js").Decision} decision
 * @returns {Control}
 */
function asking(desk, decision) {
  const control = CONTROLS[decision.form](decision, desk);
  if (!desk.atTable || decision.form === "reveal") return control;
  const ways = h(
    ".cluster.ways-out",
    {},
    desk.shownStop !== null && button(".quiet.small", gettext("Back"), () => desk.reopen(null)),
    button(".quiet.small", gettext("Skip this"), () => desk.skip()),
  );
  return { ...control, body: [control.body, proposedSteps(desk), ways] };
}

/**
 * @param {Desk} desk
 * @returns {Control}
 */
function waiting(desk) {
  const { waiting: title, active, attack } = desk.screen;
  const minutes = Math.ceil(desk.kit.delay / 60);
  const late = gettext("Spectators see this game %(minutes)s min late.", { minutes });
  desk.lookAt([active, attack?.defender ?? ""]);
  return { title, body: minutes > 0 && h("p.help", {}, late) };
}

let abandonment = 0;

/**
 * Once the opponent has kept the game waiting long enough, offer to end it.
 * @param {Desk} desk
 */
export function watchForAbandonment(desk) {
  const { claim_in } = desk.screen;
  const label = gettext("End the game as abandoned");
  const question = gettext(
    "Your opponent has kept the game waiting a long time. If you end it, they forfeit.",
  );
  const claim = () =>
    desk.confirm(question, label, () => desk.send(label, { entry: "claim-abandoned" }));
  clearTimeout(abandonment);
  fill(byId("abandoned"));
  if (claim_in === null) return;
  abandonment = setTimeout(
    () => fill(byId("abandoned"), button(".danger.small.block", label, claim)),
    1000 * claim_in,
  );
}

/**
 * @param {Desk} desk
 * @returns {Control}
 */
function restart(desk) {
  const label = gettext("Restart the activation");
  return {
    title: gettext("The site was upgraded in the middle of this activation."),
    body: [],
    actions: button(".primary", label, () => desk.send(label, { entry: "restart" })),
  };
}

/**
 * Who is acting, and the attack under way.
 * @param {Desk} desk
 * @param {string} control Its name.
 */
export function context(desk, control) {
  const { kit, screen } = desk;
  if (
    !["choice", "many", "place", "chance", "proposal", "waiting", "reveal", "orders"].includes(
      control,
    )
  )
    return null;
  const { attack, decision } = screen;
  const active = screen.units[screen.active];
  const answerer =
    decision && decision.form !== "chance" && screen.phase === "setup" && desk.atTable;
  const shared = decision && kit.both_sides && !desk.atTable;
  const noRunes = desk.recording && control === "reveal" && !screen.energy.length;
  const settingUp = desk.recording && screen.phase === "setup";
  const atOnce = () => desk.open(() => editor(desk, { checkpoint: true }));
  return [
    (settingUp || shared) &&
      h(
        "p.cluster.spread",
        {},
        (answerer || shared) &&
          h(`span.badge.side-${decision.seat}`, {}, screen.names[decision.seat]),
        settingUp && button(".small", gettext("Set up all at once"), atOnce),
      ),
    active &&
      !attack &&
      h("p.acting", {}, unitLabel(active), h("span.muted", {}, capital(screen.order))),
    attack &&
      h(
        ".attack",
        {},
        h("p", {}, h("strong", {}, attack.title), h("span.muted", {}, attack.facts)),
        !["reroll", "roll-again"].includes(decision?.kind ?? "") &&
          h(
            ".faces",
            {},
            attack.dice.map(([colour, face]) => die(kit, colour, face)),
          ),
      ),
    manualReminder(desk, active),
    noRunes &&
      h(
        "p.manual-reminder",
        {},
        h("span", {}, gettext("No runes are recorded.")),
        button(".quiet.small", gettext("Enter them"), () => desk.adjust("")),
      ),
  ];
}

/**
 * The board cannot be redrawn without the server, so the losses that it lacks are put in words.
 * @param {Desk} desk
 */
function lossesAhead({ ahead, screen }) {
  const changed = Object.values(ahead.screen.units)
    .filter(({ id, figures }) => figures !== screen.units[id].figures)
    .map(({ name, figures, bought }) => `${name} ${figures}/${bought}`);
  const text = gettext("Figures left, not yet on the board: %(units)s", {
    units: changed.join(", "),
  });
  return changed.length > 0 && h("p.small", {}, text);
}

/**
 * What is waiting to be sent, and the way out if the first of it no longer fits.
 * @param {Desk} desk
 */
export function waitingEntries(desk) {
  const { outbox } = desk;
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
    h("summary", {}, count),
    h(
      "ol",
      {},
      items.map((item) => h("li", {}, item.label)),
    ),
  );
  const advice = gettext("No connection. Keep this page open.");
  if (!refusal) return h(".notice.warning", {}, list, lossesAhead(desk), h("p.small", {}, advice));
  return h(
    ".stack.tight",
    {},
    h("strong", {}, gettext("“%(entry)s” no longer fits the game.", { entry: label })),
    desk.refusalNotice(refusal),
    list,
    h(
      ".cluster",
      {},
      button(".primary.small", gettext("Drop it and go on"), () =>
        outbox.discard(items.slice(0, 1)),
      ),
      items.length > 1 &&
        button(".danger.small", gettext("Drop them all"), () => outbox.discard(items)),
    ),
  );
}
