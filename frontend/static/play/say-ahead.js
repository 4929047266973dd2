/**
 * Saying with the dials what each unit would choose. Nothing here is drawn on the board, since a
 * tournament forbids measuring. See engine/standing/plans.py.
 */

import { button, h } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { faceMarks, facesOf, matches } from "./dials.js";

/** @import {PlayPage} from "./play-page.js" */
/** @import {Command, Control, Plans, Unit, UnitPlan} from "./types.js" */
/** @typedef {{command: Command, label: string}} Orders Those that go with the plans. */
/** @typedef {[value: string | number | boolean, label: string]} Choice */

const CURVES = ["turn", "wheel", "turning_charge"];
const TURNS = Array.from({ length: 11 }, (_, step) => 15 * (step + 1));

/** A live game keeps it out of the way, unless the player has left defaults. @param {PlayPage} page */
export function offersPlans({ screen: { standing, pace } }) {
  return Boolean(standing && pace && (pace.slow || standing.has_defaults));
}

/**
 * What is stored or was entered on this device, less the plans for dials that have since changed.
 * @param {PlayPage} page
 * @param {Orders} [orders]
 * @returns {Required<Plans>}
 */
function draftOf({ screen, memory, reference }, orders) {
  const kept = memory.get("plans");
  const stored = JSON.stringify(screen.standing?.plans);
  /** @type {Plans} */
  const earlier = kept?.over === stored ? kept.plans : JSON.parse(stored);
  const own = Object.values(screen.units).filter(
    (unit) => unit.seat === reference.seat && !unit.activated && !unit.destroyed,
  );
  const units = own.flatMap(({ id, dials: set }) => {
    const dials = orders ? orders.command.orders[id] : set;
    const plan = earlier.units?.[id];
    const same = plan?.dials.action === dials?.action && plan?.dials.modifier === dials?.modifier;
    return dials ? [[id, same ? plan : { dials }]] : [];
  });
  return { round: screen.round, units: Object.fromEntries(units), first: earlier.first ?? [] };
}

/**
 * @param {PlayPage} page
 * @param {Orders} [orders]
 */
export function sendPlans(page, orders) {
  const entry = { entry: "say-ahead", plans: draftOf(page, orders), orders: orders?.command };
  page.send(orders?.label ?? gettext("Say ahead"), entry);
}

/**
 * @param {PlayPage} page
 * @param {Orders} [orders]
 * @returns {Control}
 */
export function sayAhead(page, orders) {
  const plans = draftOf(page, orders);
  const over = JSON.stringify(page.screen.standing?.plans);
  const keep = () => page.memory.set("plans", { over, plans });
  const rows = Object.entries(plans.units).map(([id, plan]) => {
    const unit = page.screen.units[id];
    const { action, modifier } = facesOf(page.reference.cards[unit.card], plan.dials);
    const fields = questions(page, unit, plan, keep);
    const marks = h("span.order", action && faceMarks(action), modifier && faceMarks(modifier));
    return (
      fields.length > 0 &&
      h(
        ".plan",
        { role: "group", "aria-label": unit.name, focusin: () => page.board.select(id) },
        h("p.cluster.spread", h("strong", unit.name), marks),
        fields,
      )
    );
  });
  const help = gettext(
    "Only you see this. If a choice no longer fits when its time comes, you are asked.",
  );
  const link = gettext("Leave standing answers, and need fewer visits");
  const { activates } = page.screen.standing ?? {};
  page.lookAt(Object.keys(page.screen.units));
  return {
    title: gettext("What would each unit choose?"),
    body: [
      h("p.help", help, " ", !activates && h("a", { href: page.reference.urls.answers }, link)),
      rows,
      activates && ties(page, plans, keep),
    ],
    actions: [
      button("", gettext("Back"), () => page.close()),
      button(".primary", orders?.label ?? gettext("Save"), () => sendPlans(page, orders), {
        "data-confirms": true,
      }),
    ],
  };
}

/**
 * The questions that this order can lead to.
 * @param {PlayPage} page
 * @param {Unit} unit
 * @param {UnitPlan} plan
 * @param {() => void} keep
 */
function questions({ screen, reference }, unit, plan, keep) {
  const faces = facesOf(reference.cards[unit.card], plan.dials);
  const action = faces.action?.value ?? {};
  const modifier = faces.modifier && matches(action, faces.modifier) ? faces.modifier.value : {};
  const does = (/** @type {string[]} */ ...kinds) =>
    kinds.includes(action.kind) || kinds.includes(modifier.action);
  const moves = ["march", "shift"].includes(action.kind);
  /** @type {Choice[]} */
  const enemies = Object.values(screen.units)
    .filter((other) => other.seat !== unit.seat && !other.destroyed)
    .map(({ id, name }) => [id, name]);
  enemies.unshift(["nearest", gettext("The nearest enemy")]);
  /** @type {Choice[]} */
  const sides = [
    ["left", gettext("To its left")],
    ["right", gettext("To its right")],
  ];
  /** @type {Choice[]} */
  const ways = [["front", gettext("Forward")], ["rear", gettext("Back")], ...sides];
  if (unit.engaged) ways.push(["stay", gettext("Stay where it is")]);
  /** @type {Choice[]} */
  const entering = [
    [true, gettext("Enter it")],
    [false, gettext("Stay outside")],
  ];
  const skills = Object.entries(screen.standing?.skills[unit.id] ?? {});

  /** @type {(key: string, label: string, choices: Choice[]) => HTMLElement} */
  const field = (key, label, choices) =>
    select(label, choices, plan[key], (value) => {
      plan[key] = value;
      keep();
    });
  const reform = () =>
    select(gettext("Face"), [...enemies, ...turns()], plan.face ?? plan.turn, (value) => {
      plan.face = typeof value === "string" ? value : undefined;
      plan.turn = typeof value === "number" ? value : undefined;
      keep();
    });
  const straight = () =>
    field("side", gettext("If a card lets it turn"), [
      ["straight", gettext("Straight ahead")],
      ...sides,
    ]);
  const curves = moves && CURVES.includes(modifier.kind);
  return [
    action.kind === "shift" && field("shift", gettext("Shift"), ways),
    curves && field("side", modifier.kind === "wheel" ? gettext("Wheel") : gettext("Turn"), sides),
    action.kind === "march" &&
      !curves &&
      screen.standing?.may_curve.includes(unit.id) &&
      straight(),
    modifier.action === "shift" && field("bonus_shift", gettext("Bonus shift"), ways),
    does("reform") && reform(),
    does("skill") && skills.length > 0 && field("skill", gettext("Skill"), skills),
    (does("melee", "ranged") ||
      (does("skill") && skills.length > 0) ||
      /charge/.test(modifier.kind)) &&
      field("target", gettext("Target"), enemies),
    does("march", "shift") &&
      Object.keys(screen.terrain).length > 0 &&
      field("enter_terrain", gettext("If it meets terrain"), entering),
  ].filter(Boolean);
}

/** @returns {Choice[]} */
function turns() {
  /** @type {(by: number) => Choice} */
  const turn = (by) => [
    by,
    by > 0
      ? gettext("Turn %(degrees)s° to its left", { degrees: by })
      : gettext("Turn %(degrees)s° to its right", { degrees: -by }),
  ];
  return [
    [0, gettext("Keep its facing")],
    ...TURNS.map(turn),
    ...TURNS.map((by) => turn(-by)),
    [180, gettext("About face")],
  ];
}

/**
 * For each initiative that several units share, the order in which they go.
 * @param {PlayPage} page
 * @param {Required<Plans>} plans
 * @param {() => void} keep
 */
function ties({ screen, reference }, plans, keep) {
  /** @type {Record<string, string[]>} */
  const groups = {};
  for (const [id, { dials }] of Object.entries(plans.units)) {
    const number = facesOf(reference.cards[screen.units[id].card], dials).action?.value.initiative;
    groups[number] = [...(groups[number] ?? []), id];
  }
  const tied = Object.entries(groups).filter(([, ids]) => ids.length > 1);
  const places = tied.map(([, ids]) => plans.first.filter((id) => ids.includes(id)));
  return tied.map(([number, ids], group) => {
    /** @type {Choice[]} */
    const choices = ids.map((id) => [id, screen.units[id].name]);
    const fields = ids.slice(1).map((_, place) => {
      const label = place ? gettext("Then") : gettext("First");
      const change = (/** @type {any} */ id) => {
        places[group][place] = id;
        plans.first = [...new Set(places.flat().filter(Boolean))];
        keep();
      };
      return select(label, choices, places[group][place], change, gettext("By lot"));
    });
    const title = gettext("Tied at initiative %(number)s", { number });
    return h(".plan", { role: "group", "aria-label": title }, h("p", h("strong", title)), fields);
  });
}

/**
 * @param {string} label
 * @param {Choice[]} choices
 * @param {unknown} value
 * @param {(value: Choice[0] | undefined) => void} change
 */
function select(label, choices, value, change, blank = gettext("Ask me")) {
  const options = choices.map(([each, text]) => h("option", { selected: each === value }, text));
  const input = h("select", h("option", blank), options);
  input.addEventListener("change", () => change(choices[input.selectedIndex - 1]?.[0]));
  return h("label", label, input);
}
