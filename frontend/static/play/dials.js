/** A unit's command tool: its action dial and its modifier dial (GAME-2). */

import { icon } from "../board/icons.js";
import { h } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { capital } from "../site/text.js";

/** @import {Card, Face, GameReference} from "./types.js" */
/** @typedef {{action?: number, modifier?: number}} Setting */

export const ACTIONS = ["march", "shift", "reform", "rally", "skill", "melee", "ranged"];

/**
 * Whether a modifier's colour lets it count (MOD-1).
 * @param {Record<string, any>} action
 * @param {Record<string, any>} modifier
 */
export function matches(action, modifier) {
  return action.colour === modifier.colour || [action.colour, modifier.colour].includes("white");
}

/**
 * @param {Card} card
 * @param {Setting} setting
 */
export function facesOf(card, { action = -1, modifier = -1 }) {
  return { action: card.actions?.[action], modifier: card.modifiers?.[modifier] };
}

/**
 * @param {Card} card
 * @param {Setting} setting
 */
export function clashes(card, setting) {
  const { action, modifier } = facesOf(card, setting);
  return Boolean(action && modifier && !matches(action, modifier));
}

/** @param {Face} face */
export function faceMarks(face) {
  const marks = [face.icons.map(icon), face.number && h("b", face.number)];
  return h("span.marks", { "data-colour": face.colour, "aria-hidden": true }, marks);
}

/**
 * @param {GameReference} reference
 * @param {Card} card
 * @param {Setting} setting
 * @param {(setting: Setting) => void} change
 */
export function commandTool(reference, card, setting, change) {
  const { action } = facesOf(card, setting);

  /**
   * @param {"action" | "modifier"} which
   * @param {string} label
   * @param {Face[]} faces
   */
  function dial(which, label, faces) {
    const buttons = faces.map((face, index) => {
      const initiative = face.value.initiative;
      const mismatch = which === "modifier" && action && !matches(action, face);
      const name = [
        capital(face.name),
        reference.words[face.colour],
        initiative !== undefined && gettext("initiative %(number)s", { number: initiative }),
        mismatch && gettext("wrong colour"),
      ]
        .filter(Boolean)
        .join(", ");
      const position = h(
        "button.position",
        {
          type: "button",
          title: name,
          "aria-pressed": setting[which] === index,
          "data-colour": face.colour,
          "data-mismatch": mismatch,
          "data-key": `${which} ${index}`,
          click: () => change({ ...setting, [which]: index }),
        },
        faceMarks(face),
        initiative !== undefined &&
          h("span.initiative", { "aria-hidden": true }, String(initiative)),
        h("span.visually-hidden", name),
      );
      const angle = (2 * Math.PI * index) / faces.length;
      position.style.left = `${50 + 36 * Math.sin(angle)}%`;
      position.style.top = `${50 - 36 * Math.cos(angle)}%`;
      return position;
    });
    const shown = faces[setting[which] ?? -1];
    // "Bonus action: reform" is too long for the hub.
    const text = shown ? capital(shown.name.replace(/^.*: /, "+ ")) : label;
    const hub = h(
      shown ? "span.hub" : "span.hub.muted",
      { "data-long": /\S{11}/.test(text) },
      text,
    );
    return h(
      ".command-dial",
      { role: "group", "aria-label": label, "data-dial": which },
      hub,
      buttons,
    );
  }

  return h(
    ".command-tool",
    dial("action", gettext("Action"), card.actions ?? []),
    dial("modifier", gettext("Modifier"), card.modifiers ?? []),
  );
}
