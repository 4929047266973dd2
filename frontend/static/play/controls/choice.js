/** Pick one option: by its button, or on the board by its unit, tray, piece or ghost. */

import { narrationElement } from "../../board/narration.js";
import { button, fill, h } from "../../site/dom.js";
import { gettext } from "../../site/i18n.js";
import { picture } from "../game-components.js";
import { around } from "../poses.js";
import { objectiveText } from "./hand-scoring.js";
import {
  formation,
  highlight,
  optionContent,
  plainTrays,
  stopAsking,
  tappedOption,
} from "./options.js";
import { place } from "./place.js";

/** @import {PlayPage} from "../play-page.js" */
/** @import {Control, Decision, Option} from "../types.js" */

/** With more places than this their ghosts would be a tangle, so they are shown one at a time. */
const MOST_GHOSTS = 4;
const MOST_IN_VIEW = 8;

/**
 * @param {Decision} decision
 * @param {PlayPage} page
 * @returns {Control}
 */
export function choice(decision, page) {
  if (decision.asked) return consent(decision, decision.asked, page);
  const usual = decision.options.filter((option) => !option.minor);
  // In a list that must be scrolled, the usual answer comes first.
  const isDefault = (/** @type {Option} */ { id }) => Number(decision.default?.includes(id) ?? 0);
  if (usual.length > MOST_IN_VIEW) usual.sort((a, b) => isDefault(b) - isDefault(a));
  const distances = decision.options.filter((o) => o.minor && o.pose && o.count !== undefined);
  const minor = decision.options.filter((option) => option.minor && !distances.includes(option));
  const places = usual.filter((option) => option.pose);
  const oneAtATime = places.length > MOST_GHOSTS;
  const trays = plainTrays(usual);
  const actions = h(".cluster");
  /** @type {Option | undefined} */
  let marked;

  /** Left and right are the unit's own, so a number ties each button to its ghost. */
  const numberOf = (/** @type {string} */ id) =>
    oneAtATime || places.length < 2 ? "" : String(places.findIndex((o) => o.id === id) + 1 || "");
  const choose = (/** @type {Option} */ option) =>
    page.answer({ command: "choose", option: option.id }, option.label);

  /** @param {Option} [pointed] */
  function showGhosts(pointed = marked) {
    const shown = new Set([...(oneAtATime ? [] : places), ...(pointed?.pose ? [pointed] : [])]);
    page.board.setGhosts(
      [...shown].map(({ id, pose }) => ({
        id,
        pose: /** @type {import("../types.js").Pose} */ (pose),
        unit: decision.unit,
        path: decision.paths[id],
        chosen: id === pointed?.id,
        label: numberOf(id),
      })),
    );
  }

  /** A tap on the board may be a slip, so it only marks; a second one, or the button, chooses. */
  function mark(/** @type {Option} */ option) {
    marked = option;
    for (const each of body.querySelectorAll("[data-option]")) {
      each.setAttribute("aria-pressed", `${each.getAttribute("data-option") === option.id}`);
    }
    const label = gettext("Confirm: %(what)s", { what: option.label });
    fill(
      actions,
      button(".primary", label, () => choose(option), { "data-confirms": true }),
    );
    showGhosts();
  }

  const attributesOf = (/** @type {Option} */ option) => ({
    "data-option": option.id,
    "data-proposed": decision.default?.includes(option.id),
    pointerenter: () => showGhosts(option),
    pointerleave: () => showGhosts(),
    focus: () => showGhosts(option),
  });
  const buttons = (/** @type {Option[]} */ options) =>
    options.length > 0 &&
    h(
      options.some((o) => o.hint || o.card || o.label.length > 30) ? ".options.wordy" : ".options",
      options.map((option, index) =>
        button(
          decision.options.length === 1 ? ".option.primary" : ".option",
          [
            numberOf(option.id) &&
              h("span.place-number", { "aria-hidden": true }, numberOf(option.id)),
            optionContent(page, option, options[index - 1]),
          ],
          () => (oneAtATime && option.pose ? mark(option) : choose(option)),
          attributesOf(option),
        ),
      ),
    );

  const elsewhere =
    decision.region &&
    button("", gettext("It ended somewhere else"), () =>
      page.open(() => place(decision, page, { overruling: true })),
    );
  const overruling = minor.some((option) => option.overrules);
  const body = h(
    ".stack.tight",
    decision.kind === "zone" && picture(page.screen.deployment),
    objectiveText(decision, page),
    trays.length > 0 && formation(page, trays, attributesOf, choose),
    buttons(usual.filter((option) => !trays.includes(option))),
    distances.length > 0 && slider(distances, mark),
    (minor.length > 0 || elsewhere) &&
      h(
        "details.more",
        // A recorder who reopens the engine's proposal has come for these.
        { open: page.shownStop !== null },
        h(
          "summary",
          overruling || elsewhere ? gettext("The table says otherwise") : gettext("More answers"),
        ),
        h(".stack.tight", buttons(minor), elsewhere),
      ),
    stopAsking(decision, page),
  );

  highlight(page, usual);
  showGhosts();
  page.lookAt(
    [decision.unit, ...usual.map((option) => option.unit ?? "")],
    places.flatMap(({ pose }) => (pose ? around(pose, 1.5 * page.reference.tray) : [])),
  );
  // The engine asks even when there is no choice, so that a tie of initiative stays secret.
  const onlyOne = decision.kind === "activate" && decision.options.length === 1;
  return {
    title: onlyOne ? gettext("Your turn: reveal this unit’s order.") : undefined,
    body,
    actions,
    onTap(tap) {
      const option = tappedOption(decision.options, tap);
      if (option) (option === marked ? choose : mark)(option);
      return Boolean(option);
    },
  };
}

/**
 * However long the request, its answers stay in view.
 * @param {Decision} decision
 * @param {NonNullable<Decision["asked"]>} asked
 * @param {PlayPage} page
 * @returns {Control}
 */
function consent({ options }, { lines, note }, page) {
  return {
    body: h(".notice.brass.request", note && h("p", h("q", note)), lines.map(narrationElement)),
    actions: options.map(({ id, label }) =>
      button("", label, () => page.answer({ command: "choose", option: id }, label), {
        "data-option": id,
      }),
    ),
  };
}

/**
 * Many places along one template.
 * @param {Option[]} options
 * @param {(option: Option) => void} mark
 */
function slider(options, mark) {
  const rising = [...options].sort((a, b) => (a.count ?? 0) - (b.count ?? 0));
  const last = rising.length - 1;
  const input = h("input", {
    type: "range",
    max: last,
    value: last,
    input: () => {
      const option = rising[Number(/** @type {HTMLInputElement} */ (input).value)];
      input.setAttribute("aria-valuetext", option.label);
      mark(option);
    },
  });
  return h("label.slider", gettext("Or stop short"), input);
}
