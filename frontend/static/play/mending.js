/** Recording an amendment: the usual controls, then what saving it would do. */

import { narrationElement } from "../board/narration.js";
import { button, byId, fill, h } from "../site/dom.js";
import { RequestFailed, request } from "../site/http.js";
import { gettext, ngettext } from "../site/i18n.js";
import { editor } from "./editor.js";
import { refusalNotice } from "./notices.js";
import { resultForm } from "./result.js";

/** @import {PlayPage} from "./play-page.js" */
/** @import {Consequences, Control, NarrationLine} from "./types.js" */

/**
 * Null while the engine's questions are to be answered, as in play.
 * @param {PlayPage} page
 * @returns {{name: string, purpose: string, make: () => Control}?}
 */
export function mendingControl(page) {
  const { mending, sequence } = page.screen;
  if (!mending) return null;
  const { control, whole, begun, consequences } = mending;
  byId("review").toggleAttribute("disabled", !begun || whole);
  byId("adjust").hidden = control !== "questions" || (whole && !begun);
  // A game that goes on meanwhile must not sweep away what is being entered.
  if (control === "checkpoint" && !whole)
    return { name: control, purpose: control, make: () => editor(page, { checkpoint: true }) };
  if (control === "result" && !whole)
    return { name: control, purpose: control, make: () => resultForm(page) };
  if (!whole || page.memory.get("more") === sequence) return null;
  const purpose = `review ${sequence} ${consequences?.seen}`;
  return { name: "review", purpose, make: () => review(page) };
}

/**
 * @param {string} heading
 * @param {NarrationLine[]} lines
 */
function told(heading, lines) {
  return (
    lines.length > 0 &&
    h("div", h(".eyebrow", heading), h(".proposed", lines.map(narrationElement)))
  );
}

/** @param {Consequences} consequences */
function afterwards({ kept, conflicts, refusal }) {
  if (refusal) return h("p.notice.error", refusal);
  const keeps = ngettext(
    "%(count)s later activation or checkpoint is kept.",
    "%(count)s later activations and checkpoints are kept.",
    kept,
  );
  return [
    kept > 0 && h(conflicts.length ? "p.small" : "p.notice.success", keeps),
    conflicts.map(({ text }) => h("p.notice.warning", text)),
  ];
}

/**
 * @param {PlayPage} page
 * @returns {Control}
 */
export function review(page) {
  const { mending, sequence, result } = page.screen;
  const consequences = mending?.consequences;
  if (!consequences) return { body: [] };
  const more = () => {
    page.memory.set("more", sequence);
    page.close();
  };

  async function save() {
    saving.disabled = true;
    try {
      const body = { seen: consequences?.seen };
      location.assign((await request(page.reference.urls.save, { body })).next);
    } catch (failure) {
      if (!(failure instanceof RequestFailed)) throw failure;
      saving.disabled = false;
      // With the game as it now stands, the recorder can look again and save after all.
      if (!failure.retriable) await page.refresh().catch(() => {});
      fill(byId("refusal"), refusalNotice(page.reference, failure));
      byId("scroller").scrollTo(0, 0);
    }
  }

  const saving = button(".primary", gettext("Save"), save, {
    disabled: Boolean(consequences.refusal),
    "data-confirms": true,
  });
  const goesOn = mending.control === "questions" && mending.begun && !result;
  return {
    title: gettext("Save this amendment?"),
    body: [
      afterwards(consequences),
      told(gettext("It becomes"), consequences.now),
      told(gettext("It was"), consequences.was),
    ],
    actions: [goesOn && button("", gettext("Record more"), more), saving],
  };
}
