/** The Command phase online: set both dials of each unit, in secret. */

import { button, fill, h } from "../../site/dom.js";
import { gettext, ngettext } from "../../site/i18n.js";
import { capital } from "../../site/text.js";
import { clashes, commandTool, faceMarks, facesOf } from "../dials.js";
import { refusalNotice } from "../notices.js";
import { thinking } from "../pace.js";
import { around } from "../poses.js";
import { offersPlans, sayAhead, sendPlans } from "../say-ahead.js";
import { manualReminder } from "./manual-reminder.js";

/** @import {PlayPage} from "../play-page.js" */
/** @import {Control, Decision, Pose} from "../types.js" */
/** @import {Setting} from "../dials.js" */

/**
 * @param {Decision} decision
 * @param {PlayPage} page
 * @returns {Control}
 */
export function orders(decision, page) {
  const { reference, board } = page;
  const units = decision.options.map((option) => page.screen.units[option.id]);
  const kept = page.memory.get("orders");
  /** @type {Record<string, Setting>} */
  const settings = Object.fromEntries(
    units.map((unit) => [
      unit.id,
      (kept?.decision === decision.id && kept.settings[unit.id]) || unit.dials || {},
    ]),
  );
  const isSet = (/** @type {{id: string}} */ { id }) =>
    settings[id].action !== undefined && settings[id].modifier !== undefined;
  const revised = () =>
    units.some(
      ({ id, dials }) =>
        dials?.action !== settings[id].action || dials?.modifier !== settings[id].modifier,
    );
  const strip = h(".unit-strip", { role: "group", "aria-label": gettext("Your units") });
  const tool = h(".stack.tight", { "data-repeats": true });
  const actions = h(".cluster");
  const toSet = units.filter((unit) => !isSet(unit));
  let current = toSet.find(({ id }) => id === unitToRetry(page)) ?? toSet[0] ?? units[0];
  let previews = 0;
  /** The dial whose face is explained. @type {"action" | "modifier"} */
  let touched = "action";

  function turnTo(/** @type {typeof current} */ unit) {
    current = unit;
    touched = "action";
    draw();
    page.lookAt([unit.id], [], { closer: false });
    showChip();
  }

  function showChip() {
    strip
      .querySelector('[aria-pressed="true"]')
      ?.scrollIntoView({ block: "nearest", inline: "center" });
  }

  function change(/** @type {Setting} */ setting) {
    touched = setting.modifier === settings[current.id].modifier ? "action" : "modifier";
    settings[current.id] = setting;
    page.memory.set("orders", { decision: decision.id, settings });
    draw();
  }

  async function showPaths() {
    const mine = ++previews;
    const { id } = current;
    board.setGhosts([]);
    if (!page.showsPaths || settings[id].action === undefined) return;
    const answer = await page.preview({ preview: "paths", unit: id, ...settings[id] });
    if (mine !== previews || !answer) return;
    /** @type {{id: string, pose: Pose, path: Pose[]}[]} */
    const paths = answer.paths;
    board.setGhosts(paths.map((path) => ({ ...path, unit: id })));
    page.lookAt(
      [id],
      paths.flatMap(({ pose }) => around(pose, reference.tray)),
      { closer: false },
    );
  }

  function chip(/** @type {typeof current} */ unit) {
    const card = reference.cards[unit.card];
    const { action, modifier } = facesOf(card, settings[unit.id]);
    const order = h(
      "span.order",
      { "data-mismatch": clashes(card, settings[unit.id]) },
      action ? faceMarks(action) : h("span.muted", gettext("no order")),
      modifier && faceMarks(modifier),
      action && h("span.visually-hidden", [action.name, modifier?.name ?? ""].join(" ")),
    );
    return button(".unit-chip", [h("span", unit.name), order], () => turnTo(unit), {
      "aria-pressed": unit === current,
      "data-key": unit.id,
      "data-unit": unit.id,
    });
  }

  function nextStep() {
    const unset = units.filter((unit) => !isSet(unit));
    if (!unset.length) {
      const given = decision.answered && !revised();
      const label = decision.answered ? gettext("Change the orders") : gettext("Give the orders");
      const command = { command: "set-orders", decision: decision.id, orders: settings };
      const plan = () => page.open(() => sayAhead(page, given ? undefined : { command, label }));
      const ahead = decision.kind === "orders" && offersPlans(page);
      const send = () =>
        ahead ? sendPlans(page, { command, label }) : page.answer(command, label);
      return [
        given && page.screen.thinking
          ? thinking()
          : given &&
            h("p.muted.small", gettext("You can change them until your opponent is ready.")),
        ahead && button("", gettext("Say ahead"), plan),
        !given && button(".primary", label, send, { "data-confirms": true, "data-key": "next" }),
      ];
    }
    const label = isSet(current)
      ? ngettext("Next unit (%(count)s to go)", "Next unit (%(count)s to go)", unset.length)
      : gettext("Set both dials");
    return button(".primary", label, () => turnTo(unset[0]), {
      disabled: !isSet(current),
      "data-key": "next",
    });
  }

  function draw() {
    const card = reference.cards[current.card];
    const message = gettext("The colours differ: no modifier.");
    fill(strip, units.map(chip));
    fill(
      tool,
      commandTool(reference, card, settings[current.id], change),
      meaning(facesOf(card, settings[current.id])[touched]),
      manualReminder(page, current),
    );
    fill(
      actions,
      clashes(card, settings[current.id]) &&
        refusalNotice(page.reference, { message, rule: "MOD-1" }, "warning"),
      nextStep(),
    );
    board.select(current.id);
    showPaths();
  }

  draw();
  if (current !== units[0]) requestAnimationFrame(showChip); // once the strip is on the page
  page.lookAt(Object.keys(page.screen.units));
  return {
    title: decision.answered
      ? gettext("Your orders are in. Waiting for your opponent.")
      : undefined,
    body: [strip, tool],
    actions,
    onTap({ unit: id }) {
      const unit = units.find((each) => each.id === id);
      if (!unit || unit === current) return false;
      turnTo(unit);
      return true;
    },
    leave: () => previews++,
  };
}

/** The coach's "Try this round again" names the unit that it faulted. @param {PlayPage} page */
function unitToRetry(page) {
  const asked = new URLSearchParams(location.search);
  return asked.get("round") === String(page.screen.round) ? asked.get("unit") : null;
}

/**
 * What a face does, for a player who does not know its symbol yet.
 * @param {import("../types.js").Face} [face]
 */
function meaning(face) {
  if (face) return h("p.meaning", h("b", capital(face.name)), ". ", face.meaning);
  const guide = h("button.link", { type: "button", "data-open": "guide" }, gettext("How to play"));
  return h("p.meaning", gettext("Tap an action, then a modifier."), " ", guide);
}
