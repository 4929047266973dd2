/** The tools below the panel, and the menu's choices, which depend on the moment. */

import { button, byId, fill, h } from "../site/dom.js";
import { gettext, ngettext } from "../site/i18n.js";
import { editor } from "./editor.js";
import { resultEntry } from "./result.js";

/** @import {PlayPage} from "./play-page.js" */

/** The topic that has the site activate a player's units for them. */
const ACTIVATE = "activate";

/** @param {PlayPage} page */
export function setUpMenu(page) {
  const menu = /** @type {HTMLDialogElement} */ (byId("menu"));
  const depths = menu.querySelectorAll("input");
  byId("undo")?.addEventListener("click", () => undo(page));
  byId("adjust")?.addEventListener("click", () => page.adjust());
  document.querySelector('[data-open="menu"]')?.addEventListener("click", () => {
    const own = page.reference.seat !== null && (page.atTable ? tableChoices : onlineChoices);
    const choices = page.reference.judge ? judgeChoices : own;
    fill(byId("menu-choices"), choices && !page.screen.result && choices(page, menu));
    for (const input of depths) input.checked = input.value === page.depth;
  });
  for (const input of depths) {
    input.addEventListener("change", () => {
      menu.close();
      page.setDepth(input.value);
    });
  }
}

/**
 * A request that has never been sent is simply dropped. The first may have arrived, so it is undone.
 * An undo is never itself taken back.
 * @param {PlayPage} page
 */
function undo(page) {
  const { items } = page.outbox;
  const last = items.at(-1);
  const unsent = last && (last.refusal || (items.length > 1 && last.entry.entry !== "take-back"));
  if (unsent) {
    page.outbox.discard([last]);
    page.close();
  } else if (!page.recording) page.command(gettext("Undo"), { command: "undo" });
  else if (page.ahead.undo) page.send(gettext("Undo"), { entry: "take-back", ...page.ahead.undo });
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
 * @param {PlayPage} page
 * @param {HTMLDialogElement} menu
 */
function tableChoices(page, menu) {
  const { names, active, decision, proposal } = page.screen;
  const skipping = gettext("Skip the rest of this activation");
  const open = proposal.commands[0]?.decision ?? decision?.id;

  return [
    active &&
      !page.outbox.behind &&
      item(menu, skipping, () =>
        page.command(skipping, { command: "skip", decision: open, activation: true }),
      ),
    item(menu, gettext("End this round with a checkpoint"), () =>
      page.open(() => editor(page, { checkpoint: true })),
    ),
    callTime(page, menu),
    item(menu, gettext("Enter the result now"), () =>
      page.open(() => resultEntry(page, { closable: true })),
    ),
    h(
      ".sides",
      names.map((name, seat) => {
        const label = gettext("%(name)s concedes", { name });
        const send = () =>
          page.send(label, { entry: "commands", commands: [{ command: "concede" }], seat });
        return item(
          menu,
          label,
          () => page.confirm(gettext("This ends the game."), label, send),
          ".danger",
        );
      }),
    ),
  ];
}

/**
 * @param {PlayPage} page
 * @param {HTMLDialogElement} menu
 */
function onlineChoices(page, menu) {
  const { declined } = page.screen;
  const effects = declined.filter((topic) => topic !== ACTIVATE);
  const conceding = gettext("Concede");
  const concede = () => page.command(conceding, { command: "concede" });
  const askAgain = ngettext(
    "Ask me again about %(count)s effect",
    "Ask me again about %(count)s effects",
    effects.length,
  );
  const automatic = gettext("Activate my units for me, and settle ties by lot");
  return [
    page.reference.previews &&
      checkbox(gettext("Show paths while orders are set"), page.showsPaths, (on) => {
        page.memory.set("no paths", on ? null : true);
        page.redraw();
      }),
    checkbox(automatic, declined.includes(ACTIVATE), (stop) =>
      page.send(automatic, { entry: "stop-asking", topic: ACTIVATE, stop }),
    ),
    effects.length > 0 &&
      item(menu, askAgain, () =>
        page.send(askAgain, { entry: "stop-asking", topic: effects.join(", "), stop: false }),
      ),
    item(
      menu,
      conceding,
      () =>
        page.confirm(gettext("This ends the game, and your opponent wins."), conceding, concede),
      ".danger",
    ),
  ];
}

/**
 * @param {PlayPage} page
 * @param {HTMLDialogElement} menu
 */
function judgeChoices(page, menu) {
  const forfeits = page.screen.names.map((name, seat) => {
    const label = gettext("%(name)s has abandoned the game", { name });
    const send = () => page.command(label, { command: "forfeit", seat });
    return item(
      menu,
      label,
      () => page.confirm(gettext("This ends the game."), label, send),
      ".danger",
    );
  });
  return [callTime(page, menu), forfeits];
}

/**
 * @param {PlayPage} page
 * @param {HTMLDialogElement} menu
 */
function callTime(page, menu) {
  const label = gettext("Time is called: finish this round");
  return (
    !page.screen.time_called &&
    item(menu, label, () => page.command(label, { command: "call-time" }))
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
  return h("label.check", input, label);
}
