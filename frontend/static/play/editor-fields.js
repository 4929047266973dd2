/** The fields for all that can be changed by hand, on a unit or on the table. */

import { icon } from "../board/icons.js";
import { button, fill, h } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { capital } from "../site/text.js";
import { terrainName } from "./controls/options.js";
import { ACTIONS } from "./dials.js";
import { energyToken, manualBadge, upgradeStates } from "./game-components.js";
import { picker, stepper } from "./inputs.js";

/** @import {PlayPage} from "./play-page.js" */
/** @import {Command, Draft, Unit} from "./types.js" */

/**
 * @param {string} label
 * @param {string[][]} choices Values and their labels.
 * @param {string} value
 * @param {(value: string) => void} change
 */
function menu(label, choices, value, change) {
  const options = [["", "—"], ...choices].map(([key, text]) =>
    h("option", { value: key, selected: key === value }, text),
  );
  const select = h("select", { change: () => change(select.value) }, options);
  return h("label.labelled", h("span", label), select);
}

/**
 * @param {PlayPage} page
 * @param {Draft} draft
 * @param {Unit} unit
 */
export function unitFields(page, draft, unit) {
  const { reference } = page;
  const now = (/** @type {string} */ what) => draft.changes[`${what} ${unit.id}`] ?? {};
  /** @type {(what: string, differs: unknown, change: Command) => void} */
  const set = (what, differs, change) =>
    draft.set(`${what} ${unit.id}`, differs ? { unit: unit.id, ...change } : null);
  // With requests queued the counts are a forecast, so one that was touched is sent regardless.
  const { behind } = page.outbox;
  const { figures = unit.figures, wounds = unit.wounds } = now("figures");
  const losses = { figures, wounds };
  const lose = (/** @type {object} */ change) => {
    Object.assign(losses, change);
    set("figures", behind || losses.figures !== unit.figures || losses.wounds !== unit.wounds, {
      change: "set-figures",
      ...losses,
    });
  };
  const states = Object.entries(upgradeStates());
  return [
    stepper({
      label: gettext("Figures left"),
      value: figures,
      most: Math.max(unit.bought + 8, figures),
      change: (value) => lose({ figures: value }),
    }),
    unit.threshold > 1 &&
      stepper({
        label: gettext("Wounds on the next to fall"),
        value: wounds,
        most: unit.threshold - 1,
        change: (value) => lose({ wounds: value }),
      }),
    h(
      ".token-steppers",
      reference.tokens.map((token) =>
        stepper({
          label: capital(reference.words[token]),
          icon: icon(token),
          value: now(token).count ?? unit.tokens[token] ?? 0,
          change: (count) =>
            set(token, behind || count !== (unit.tokens[token] ?? 0), {
              change: "set-tokens",
              token,
              count,
            }),
        }),
      ),
    ),
    unit.upgrades.map(({ id, card, state }) =>
      h(
        ".labelled",
        h("span", reference.cards[card].name, " ", reference.cards[card].manual && manualBadge()),
        picker(reference.cards[card].name, states, now(id).state ?? state, (to) =>
          set(id, behind || to !== state, { change: "set-upgrade", upgrade: id, state: to }),
        ),
      ),
    ),
    !unit.destroyed &&
      h(
        "details.more",
        h("summary", gettext("Contacts and effects")),
        h(
          ".stack.tight",
          contacts(page, unit, now("meet"), set),
          !draft.checkpoint && effects(page, unit, now, set),
        ),
      ),
  ];
}

/**
 * @param {PlayPage} page
 * @param {Unit} unit
 * @param {Command} now
 * @param {(what: string, differs: unknown, change: Command) => void} set
 */
function contacts(page, unit, now, set) {
  const { units, terrain, poses } = page.ahead.screen;
  const enemies = Object.values(units).filter(({ id, seat }) => seat !== unit.seat && poses[id]);
  const pieces = Object.keys(terrain).map((id) => [id, terrainName(page, id)]);
  return [
    menu(
      gettext("In contact with"),
      enemies.map(({ id, name }) => [id, name]),
      now.enemy ?? "",
      (enemy) => set("meet", enemy, { change: "collide", enemy }),
    ),
    pieces.length > 0 &&
      menu(gettext("Inside"), pieces, now.terrain ?? "", (piece) =>
        set("meet", piece, { change: "occupy", terrain: piece }),
      ),
  ];
}

/**
 * What a card resolved by hand may do.
 * @param {PlayPage} page
 * @param {Unit} unit
 * @param {(what: string) => Command} now
 * @param {(what: string, differs: unknown, change: Command) => void} set
 */
function effects({ reference, ahead: { screen } }, unit, now, set) {
  const { action = "", speed = 1 } = now("act");
  const extra = { action, speed };
  const act = (/** @type {object} */ change) =>
    set("act", Object.assign(extra, change).action, { change: "perform-action", ...extra });
  const stats = {
    defense: gettext("Defense"),
    brutal: gettext("Brutal"),
    precise: gettext("Precise"),
    lethal: gettext("Lethal"),
    protected: gettext("Protected"),
  };
  const until = screen.attack ? "attack" : "round";
  return [
    unit.id !== screen.active &&
      picker(
        gettext("Activation"),
        [
          [false, gettext("Yet to activate")],
          [true, gettext("Has activated")],
        ],
        now("activated").activated ?? unit.activated,
        (activated) =>
          set("activated", activated !== unit.activated, { change: "set-activated", activated }),
      ),
    stepper({
      label: gettext("Suffers wounds"),
      value: now("wound").wounds ?? 0,
      change: (wounds) => set("wound", wounds, { change: "wound", wounds }),
    }),
    menu(
      gettext("Takes an extra action"),
      ACTIONS.map((kind) => [kind, capital(reference.words[kind])]),
      action,
      (kind) => act({ action: kind }),
    ),
    stepper({
      label: gettext("Its speed"),
      value: speed,
      least: 1,
      most: 9,
      change: (value) => act({ speed: value }),
    }),
    h("strong.small", screen.attack ? gettext("For this attack") : gettext("For this round")),
    Object.entries(stats).map(([stat, label]) =>
      stepper({
        label,
        value: now(stat).by ?? 0,
        least: -9,
        most: 9,
        change: (by) => set(stat, by, { change: "add-boost", stat, by, until }),
      }),
    ),
  ];
}

/**
 * @param {PlayPage} page
 * @param {Draft} draft
 * @param {string} selected A piece of terrain, an objective token, or nothing.
 */
export function tableFields(page, draft, selected) {
  const { reference } = page;
  const { screen } = page.ahead;
  if (selected in screen.markers) return markerFields(page, draft, selected);
  if (selected)
    return h("p.help", gettext("Drag it, or tap where it goes. The round handle turns it."));
  const pieces = Object.entries(draft.table.terrain).map(([id, { card }]) => [
    id,
    reference.cards[card].name,
  ]);
  const markers = Object.keys(screen.markers).map((id, index) => [
    id,
    gettext("Objective token %(number)s", { number: index + 1 }),
  ]);

  function addTerrain(/** @type {string} */ card) {
    const added = Object.values(draft.changes).filter((change) => change.card).length;
    const id = `t${Object.keys(screen.terrain).length + added + 1}`;
    draft.set(`move ${id}`, {
      change: "move-terrain",
      card,
      pose: [reference.area[0] / 2, reference.area[1] / 2, 90],
    });
    draft.select(id);
  }

  return [
    h("p.help", gettext("Drag a unit to move it. Tap it to set its losses and tokens.")),
    h(
      "strong.small",
      draft.checkpoint
        ? gettext("Next round’s runes: tap to turn one over")
        : gettext("Runes: tap to turn one over"),
    ),
    runes(page, draft),
    reference.terrain.length > 0 && [
      screen.names.map((name, seat) =>
        stepper({
          label: gettext("Objective tokens of %(name)s", { name }),
          value: draft.changes[`objective ${seat}`]?.count ?? screen.objective_tokens[seat],
          change: (count) =>
            draft.set(`objective ${seat}`, { change: "set-objective-tokens", seat, count }),
        }),
      ),
      menu(
        gettext("Add terrain"),
        reference.terrain.map((card) => [card, reference.cards[card].name]),
        "",
        addTerrain,
      ),
      pieces.length + markers.length > 0 &&
        menu(gettext("Move a piece"), [...pieces, ...markers], "", draft.select),
    ],
    h(
      ".labelled",
      h("span", gettext("First player")),
      picker(
        gettext("First player"),
        [...screen.names.entries()],
        draft.changes.first?.seat ?? screen.first_player,
        (seat) =>
          draft.set(
            "first",
            seat === screen.first_player ? null : { change: "set-first-player", seat },
          ),
      ),
    ),
  ];
}

/**
 * A tap turns a token over.
 * @param {PlayPage} page
 * @param {Draft} draft
 */
function runes({ reference, ahead: { screen } }, draft) {
  const row = h(".faces");
  const draw = () => {
    /** @type {string[]} */
    const showing = draft.changes.energy?.faces ?? screen.energy;
    const faces = reference.energy.map((sides, index) => showing[index] ?? sides[0]);
    const turnOver = (/** @type {number} */ index) => {
      const other = reference.energy[index].find((side) => side !== faces[index]) ?? faces[index];
      const turned = faces.map((face, each) => (each === index ? other : face));
      draft.set("energy", { change: "set-energy", faces: turned });
      draw();
    };
    const title = gettext("Tap to turn it over");
    const confirm = () => {
      draft.set("energy", { change: "set-energy", faces });
      draw();
    };
    row.toggleAttribute("data-unrecorded", !showing.length);
    fill(
      row,
      faces.map((face, index) =>
        button(".face", energyToken(reference, face), () => turnOver(index), {
          title,
          "data-key": `rune ${index}`,
        }),
      ),
      !showing.length && button(".quiet.small", gettext("As shown"), confirm),
    );
  };
  draw();
  return row;
}

/**
 * @param {PlayPage} page
 * @param {Draft} draft
 * @param {string} marker
 */
function markerFields({ reference, ahead: { screen } }, draft, marker) {
  const put = (/** @type {object} */ where) => {
    draft.set(`move ${marker}`, { change: "move-marker", marker, ...where });
    draft.select("point" in where ? marker : "");
  };
  const carriers = Object.values(screen.units).filter(({ id }) => screen.poses[id]);
  const centre = () => put({ point: [reference.area[0] / 2, reference.area[1] / 2] });
  return [
    screen.markers[marker].point
      ? h("p.help", gettext("Drag it, or tap where it goes."))
      : button(".small", gettext("Put it on the table"), centre),
    menu(
      gettext("On a unit"),
      carriers.map(({ id, name }) => [id, name]),
      screen.markers[marker].unit ?? "",
      (unit) => put({ unit }),
    ),
    button(".small", gettext("Take it off the table"), () => put({})),
  ];
}
