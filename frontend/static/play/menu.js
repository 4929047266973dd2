/** The tools below the panel, and the menu's choices, which depend on the moment. */

import { gettext, ngettext } from "../site/i18n.js";
import { button, byId, fill, h } from "./dom.js";
import { editor } from "./editor.js";
import { resultEntry } from "./result.js";

/** @import {Desk} from "./types.js" */

/** The topic that has the site activate a player's units for them. */
const ACTIVATE = "activate";

/** @param {Desk} desk */
export function setUpMenu(desk) {
  const menu = /** @type {HTMLDialogElement} */ (byId("menu"));
  const depths = menu.querySelectorAll("input");
  byId("undo")?.addEventListener("click", () => undo(desk));
  byId("adjust")?.addEventListener("click", () => desk.adjust());
  document.querySelector('[data-open="menu"]')?.addEventListener("click", () => {
    const own = desk.kit.seat !== null && (desk.atTable ? tableChoices : onlineChoices);
    const choices = desk.kit.judge ? judgeChoices : own;
    fill(byId("menu-choices"), choices && !desk.screen.result && choices(desk, menu));
    for (const input of depths) input.checked = input.value === desk.depth;
  });
  for (const input of depths) {
    input.addEventListener("change", () => {
      menu.close();
      desk.setDepth(input.value);
    });
  }
}

/**
 * An entry that has never been sent is simply dropped. The first may have arrived, so it is undone.
 * An undo is never itself taken back.
 * @param {Desk} desk
 */
function undo(desk) {
  const { items } = desk.outbox;
  const last = items.at(-1);
  const unsent = last && (last.refusal || (items.length > 1 && last.entry.entry !== "take-back"));
  if (unsent) {
    desk.outbox.discard([last]);
    desk.close();
  } else if (!desk.recording) desk.command(gettext("Undo"), { command: "undo" });
  else if (desk.ahead.undo) desk.send(gettext("Undo"), { entry: "take-back", ...desk.ahead.undo });
}

/**
 * @param {HTMLDialogElement} menu
 * @param {string} label
 * @param {() => void} then
 * @param {string} [classes]
 */
function item(menu, label, then, classes = "") {
  return button(classes, label, () => {
    menu.close();
    then();
  });
}

/**
 * @param {Desk} desk
 * @param {HTMLDialogElement} menu
 */
function tableChoices(desk, menu) {
  const { names, active, decision, proposal } = desk.screen;
  const skipping = gettext("Skip the rest of this activation");
  const open = proposal.commands[0]?.decision ?? decision?.id;

  return [
    active &&
      !desk.outbox.behind &&
      item(menu, skipping, () =>
        desk.command(skipping, { command: "skip", decision: open, activation: true }),
      ),
    item(menu, gettext("End this round with a checkpoint"), () =>
      desk.open(() => editor(desk, { checkpoint: true })),
    ),
    callTime(desk, menu),
    item(menu, gettext("Enter the result now"), () =>
      desk.open(() => resultEntry(desk, { closable: true })),
    ),
    h(
      ".sides",
      {},
      names.map((name, seat) => {
        const label = gettext("%(name)s concedes", { name });
        const send = () =>
          desk.send(label, { entry: "commands", commands: [{ command: "concede" }], seat });
        return item(
          menu,
          label,
          () => desk.confirm(gettext("This ends the game."), label, send),
          ".danger",
        );
      }),
    ),
  ];
}

/**
 * @param {Desk} desk
 * @param {HTMLDialogElement} menu
 */
function onlineChoices(desk, menu) {
  const { declined } = desk.screen;
  const effects = declined.filter((topic) => topic !== ACTIVATE);
  const conceding = gettext("Concede");
  const concede = () => desk.command(conceding, { command: "concede" });
  const askAgain = ngettext(
    "Ask me again about %(count)s effect",
    "Ask me again about %(count)s effects",
    effects.length,
  );
  const automatic = gettext("Activate my units for me, and settle ties by lot");
  return [
    desk.kit.previews &&
      checkbox(gettext("Show paths while orders are set"), desk.showsPaths, (on) => {
        desk.memory.set("no paths", on ? null : true);
        desk.redraw();
      }),
    checkbox(automatic, declined.includes(ACTIVATE), (stop) =>
      desk.send(automatic, { entry: "stop-asking", topic: ACTIVATE, stop }),
    ),
    effects.length > 0 &&
      item(menu, askAgain, () =>
        desk.send(askAgain, { entry: "stop-asking", topic: effects.join(", "), stop: false }),
      ),
    item(
      menu,
      conceding,
      () =>
        desk.confirm(gettext("This ends the game, and your opponent wins."), conceding, concede),
      ".danger",
    ),
  ];
}

/**
 * @param {Desk} desk
 * @param {HTMLDialogElement} menu
 */
function judgeChoices(desk, menu) {
  const forfeits = desk.screen.names.map((name, seat) => {
    const label = gettext("%(name)s has abandoned the game", { name });
    const send = () => desk.command(label, { command: "forfeit", seat });
    return item(
      menu,
      label,
      () => desk.confirm(gettext("This ends the game."), label, send),
      ".danger",
    );
  });
  return [callTime(desk, menu), forfeits];
}

/**
 * @param {Desk} desk
 * @param {HTMLDialogElement} menu
 */
function callTime(desk, menu) {
  const label = gettext("Time is called: finish this round");
  return (
    !desk.screen.time_called &&
    item(menu, label, () => desk.command(label, { command: "call-time" }))
  );
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} change
 */
function checkbox(label, checked, change) {
  const input = h("input", {
    type: "checkbox",
    checked,
    change: () => change(input.matches(":checked")),
  });
  return h("label.check", {}, input, label);
}
