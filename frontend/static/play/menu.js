/** The tools below the panel, and the menu's choices, which depend on the moment. */

import { narrationElement } from "../board/narration.js";
import { button, byId, fill, h } from "../site/dom.js";
import { gettext, ngettext } from "../site/i18n.js";
import { editor } from "./editor.js";
import { review } from "./mending.js";
import { askFirst } from "./notices.js";
import { resultForm } from "./result.js";

/** @import {PlayPage} from "./play-page.js" */

/** The topic that has the site activate a player's units for them. */
const ACTIVATE = "activate";
const menu = /** @type {HTMLDialogElement} */ (byId("menu"));

/** @param {PlayPage} page */
export function setUpMenu(page) {
  const depths = menu.querySelectorAll("input");
  byId("undo")?.addEventListener("click", () => undo(page));
  byId("adjust")?.addEventListener("click", () => page.adjust());
  byId("review")?.addEventListener("click", () => page.open(() => review(page)));
  document.querySelector('[data-open="menu"]')?.addEventListener("click", () => {
    const own = page.reference.seat !== null && (page.atTable ? tableChoices : onlineChoices);
    const choices = page.reference.judge ? judgeChoices : own;
    fill(byId("menu-choices"), choices && !page.screen.result && choices(page));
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
  const { mending, amendment } = page.screen;
  const last = items.at(-1);
  const unsent = last && (last.refusal || (items.length > 1 && last.entry.entry !== "take-back"));
  if (unsent) {
    page.outbox.discard([last]);
    page.close();
  } else if (mending) page.send(gettext("Undo"), { entry: "take-back" });
  else if (amendment && !items.length) {
    // A finished game's page would not show what went, which may be a whole traced round.
    const question = gettext("Undo the latest amendment? You would have to enter it again.");
    if (page.screen.result && !confirm(question)) return;
    page.send(gettext("Undo"), { entry: "take-back-amendment", amendment });
  } else if (!page.recording) undoOnline(page);
  else if (page.ahead.undo) page.send(gettext("Undo"), { entry: "take-back", ...page.ahead.undo });
}

/**
 * What goes beyond the player's own last answer is shown before the opponent is asked.
 * @param {PlayPage} page
 */
function undoOnline(page) {
  const { undo, pace } = page.screen;
  if (!undo) return;
  const send = () =>
    undo.withdraws
      ? page.send(gettext("Withdraw the request"), { entry: "take-back", to: undo.to })
      : page.command(gettext("Undo"), { command: "undo", to: undo.to });
  if (!undo.asks && !page.reference.judge) return send();
  const asks = undo.asks && pace;
  askFirst(
    asks
      ? gettext("This would be taken back, if your opponent agrees:")
      : gettext("This would be taken back:"),
    asks ? gettext("Ask your opponent") : gettext("Undo"),
    send,
    h(".notice.brass.request", undo.lines.map(narrationElement)),
  );
}

/**
 * @param {string} label
 * @param {() => void} then
 * @param {string} [classes]
 */
function item(label, then, classes = "") {
  return button(classes, label, () => {
    menu.close();
    then();
  });
}

/**
 * A choice that ends the game, and so asks first.
 * @param {string} label
 * @param {() => void} end
 */
function endingItem(label, end, warning = gettext("This ends the game.")) {
  return item(label, () => askFirst(warning, label, end), ".danger");
}

/** @param {PlayPage} page */
function tableChoices(page) {
  const { active, decision, proposal } = page.screen;
  const skipping = gettext("Skip the rest of this activation");
  const open = proposal.commands[0]?.decision ?? decision?.id;

  return [
    active &&
      !page.outbox.behind &&
      item(skipping, () =>
        page.command(skipping, { command: "skip", decision: open, activation: true }),
      ),
    item(gettext("End this round with a checkpoint"), () =>
      page.open(() => editor(page, { checkpoint: true })),
    ),
    callTime(page),
    item(gettext("Enter the result now"), () =>
      page.open(() => resultForm(page, { closable: true })),
    ),
    concessions(page),
  ];
}

/** For someone who speaks for both sides. @param {PlayPage} page */
function concessions(page) {
  const { names } = page.screen;
  const sides = names.map((name, seat) => {
    const label = gettext("%(name)s concedes", { name });
    const warning = gettext("This ends the game, and %(name)s wins.", { name: names[1 - seat] });
    const concede = { entry: "commands", commands: [{ command: "concede" }], seat };
    return endingItem(label, () => page.send(label, concede), warning);
  });
  return h(".sides", sides);
}

/** @param {PlayPage} page */
function onlineChoices(page) {
  const { declined } = page.screen;
  const effects = declined.filter((topic) => topic !== ACTIVATE);
  const conceding = gettext("Concede");
  const concede = () => page.command(conceding, { command: "concede" });
  const warning = gettext("This ends the game, and your opponent wins.");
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
    // Anyone else has it among their standing answers.
    page.reference.both_sides &&
      checkbox(automatic, declined.includes(ACTIVATE), (stop) =>
        page.send(automatic, { entry: "stop-asking", topic: ACTIVATE, stop }),
      ),
    effects.length > 0 &&
      item(askAgain, () =>
        page.send(askAgain, { entry: "stop-asking", topic: effects.join(", "), stop: false }),
      ),
    page.reference.both_sides ? concessions(page) : endingItem(conceding, concede, warning),
  ];
}

/** @param {PlayPage} page */
function judgeChoices(page) {
  const forfeits = page.screen.names.map((name, seat) => {
    const label = gettext("%(name)s has abandoned the game", { name });
    return endingItem(label, () => page.command(label, { command: "forfeit", seat }));
  });
  return [callTime(page), forfeits];
}

/** @param {PlayPage} page */
function callTime(page) {
  const label = gettext("Time is called: finish this round");
  return (
    !page.screen.time_called && item(label, () => page.command(label, { command: "call-time" }))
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
