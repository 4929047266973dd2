/**
 * Narration from `runewars_core.engine.present.narration`, with its dice, dials and cards.
 *
 * @typedef {{ kind: string, text: string, icons?: string[], colour?: string, marked?: boolean,
 *   detail?: string }} Chip
 * @typedef {{ text: string, weight: string, seat?: number, units?: string[], rule?: string,
 *   chips?: Chip[], before?: Chip[] }} NarrationLine
 */

import { h } from "../site/dom.js";
import { icon } from "./icons.js";

/** @param {Chip} chip */
export function chipElement({ kind, text, icons = [], colour, marked, detail }) {
  const classes = ["chip", `chip-${kind}`, colour && `chip-${colour}`, marked && "marked"];
  if (kind === "rune" || kind === "token") classes.push(`${kind}-${icons[0] ?? "blank"}`);
  const element = h(`span.${classes.filter(Boolean).join(".")}`, icons.map(icon));
  if (kind === "dial" || kind === "card") {
    element.append(h("span", text, detail && h("small", detail)));
  } else {
    element.title = text;
    element.setAttribute("role", "img");
    element.setAttribute("aria-label", text);
  }
  return element;
}

/** @param {NarrationLine} line */
export function narrationElement({ text, weight, seat, rule, chips = [], before = [] }) {
  const side = seat === undefined || seat === null ? "" : `.seat-${seat}`;
  const element = h(`span.narration.${weight}${side}`, h("span.narration-text", text));
  if (rule) element.append(" ", h("span.narration-rule", rule));
  const pictures = before.length
    ? [...before.map(chipElement), icon("forward"), ...chips.map(chipElement)]
    : chips.map(chipElement);
  if (pictures.length) element.append(" ", h("span.chips", ...pictures));
  return element;
}
