/** At a table: enter real dice, energy tokens and cards by tapping their faces. */

import { button, fill, h } from "../../site/dom.js";
import { gettext } from "../../site/i18n.js";
import { die, energyToken, faceName, moraleIcons } from "../game-components.js";
import { stepper } from "../inputs.js";

/** @import {PlayPage} from "../play-page.js" */
/** @import {Control, Decision, Source} from "../types.js" */

/**
 * The last face that is needed sends them all; Undo is there for a slip.
 * @param {Decision} decision
 * @param {PlayPage} page
 * @returns {Control}
 */
export function chance(decision, page) {
  const { reference } = page;
  const sources = decision.chance?.sources ?? [];
  const slots = sources.flatMap((source) => Array(source.count ?? 1).fill(source));
  // A token with the same rune on both faces needs no tap.
  const values = slots.map((source) => (new Set(source.values).size === 1 ? source.values[0] : ""));
  const body = h(".stack.tight", { "data-repeats": true });
  const actions = h(".cluster");
  const isDeck = sources.length === 1 && sources[0].name === "morale";

  const send = () =>
    page.answer({ command: "draw", values: values.filter(Boolean), typed: true }, decision.prompt);

  /**
   * @param {number} slot
   * @param {string} value
   */
  function set(slot, value) {
    values[slot] = value;
    draw();
    if (values.every(Boolean)) send();
  }

  /** @param {string} name */
  const openSlot = (name) => slots.findIndex((source, i) => source.name === name && !values[i]);

  /** @param {string} colour */
  function dice(colour) {
    const faces = [...new Set(sources.find(({ name }) => name === colour)?.values)];
    const entered = slots.map((source, slot) => {
      if (source.name !== colour) return null;
      if (!values[slot]) return die(reference, colour, "");
      const label = gettext("Take back %(what)s", { what: faceName(reference, values[slot]) });
      return button(".face", die(reference, colour, values[slot]), () => set(slot, ""), {
        "aria-label": label,
      });
    });
    const palette = faces.map((face) =>
      button(".face", die(reference, colour, face), () => set(openSlot(colour), face), {
        disabled: openSlot(colour) < 0,
        "data-value": face,
        "data-key": `${colour} ${face}`,
      }),
    );
    return { entered, palette: h(".faces.palette", { "data-source": colour }, palette) };
  }

  function energy() {
    const tokens = slots.map((source, slot) =>
      h(
        ".token-faces",
        { role: "group", "aria-label": gettext("Token %(number)s", { number: slot + 1 }) },
        [...new Set(source.values)].map((face) =>
          button(".face", energyToken(reference, face), () => set(slot, face), {
            "aria-pressed": values[slot] === face,
            "data-value": face,
            "data-key": `${slot} ${face}`,
          }),
        ),
      ),
    );
    return [h("p.help", gettext("Tap the face that each token shows.")), h(".faces", tokens)];
  }

  /** @param {Source} source */
  function cards(source) {
    // The real morale deck may be ahead of the record, so every card is on offer.
    const every = Object.keys(reference.cards).filter((id) => reference.cards[id].icons);
    const nameOf = (/** @type {string} */ value) =>
      source.name === "coin"
        ? page.screen.names[Number(value)]
        : value
            .split("/")
            .map((id) => reference.cards[id]?.name ?? faceName(reference, id))
            .join(" / ");
    const drawn = slots.map(
      (each, slot) =>
        each === source &&
        values[slot] &&
        button(".small", `${nameOf(values[slot])} ✕`, () => set(slot, ""), {
          "aria-label": gettext("Take back %(what)s", { what: nameOf(values[slot]) }),
        }),
    );
    const offered = [...new Set(isDeck ? every : source.values)].map((value) =>
      button(
        ".option.compact",
        [h("span.option-text", nameOf(value)), moraleIcons(reference, value)],
        () => set(openSlot(source.name), value),
        { disabled: openSlot(source.name) < 0, "data-value": value, "data-key": value },
      ),
    );
    return [h(".picker", drawn), h(".options", { "data-source": source.name }, offered)];
  }

  function draw() {
    const names = [...new Set(sources.map(({ name }) => name))];
    const pools = names.filter((name) => reference.dice.includes(name)).map(dice);
    fill(
      body,
      pools.length > 0 &&
        h(
          ".faces.entered",
          pools.map(({ entered }) => entered),
        ),
      pools.map(({ palette }) => palette),
      names.includes("energy") && energy(),
      sources.filter(({ name }) => name !== "energy" && !reference.dice.includes(name)).map(cards),
    );
    const some = values.some(Boolean);
    fill(
      actions,
      decision.kind === "roll" &&
        button("", gettext("Enter the losses instead"), () =>
          page.open(() => losses(decision, page)),
        ),
      isDeck && some && button("", gettext("No more cards"), send),
      isDeck && !some && button("", gettext("No card had any effect"), () => page.skip()),
      values.every(Boolean) &&
        button(".primary", gettext("Confirm"), send, { "data-confirms": true }),
    );
  }

  draw();
  page.lookAt([decision.unit, page.screen.attack?.defender ?? ""]);
  return { body, actions };
}

/**
 * Steppers for what an attack did.
 * @param {import("../types.js").Unit | undefined} defender
 * @param {{wounds: number, severity?: number}} entered Kept up to date.
 */
export function woundsEntry(defender, entered) {
  const threshold = defender?.threshold ?? 1;
  const label = threshold === 1 ? gettext("Figures lost") : gettext("Wounds dealt");
  return [
    stepper({ label, value: entered.wounds, change: (value) => (entered.wounds = value) }),
    threshold > 1 &&
      h("p.help", gettext("Each figure takes %(count)s wounds.", { count: threshold })),
  ];
}

/**
 * @param {Decision} decision
 * @param {PlayPage} page
 * @returns {Control}
 */
function losses(decision, page) {
  const defender = page.screen.units[page.screen.attack?.defender ?? ""];
  const entered = { wounds: 0, severity: 0 };
  const title = gettext("What did %(unit)s lose?", { unit: defender?.name ?? "" });
  const send = () => page.answer({ command: "enter-losses", ...entered }, decision.prompt);
  return {
    title,
    body: [
      woundsEntry(defender, entered),
      stepper({
        label: gettext("Morale icons"),
        value: 0,
        most: 9,
        change: (value) => (entered.severity = value),
      }),
    ],
    actions: [
      button("", gettext("Back"), () => page.close()),
      button(".primary", gettext("Record the losses"), send, { "data-confirms": true }),
    ],
  };
}
