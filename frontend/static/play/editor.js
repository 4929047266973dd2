/**
 * Changing the table by hand: an adjustment, or the checkpoint that ends set-up or a round.
 * The changes gather in a draft, which the board shows, and are sent together.
 */

import { lineElement } from "../board/lines.js";
import { gettext } from "../site/i18n.js";
import { turnButtons } from "./controls/place.js";
import { button, fill, h } from "./dom.js";
import { tableFields, unitFields } from "./editor-fields.js";
import { unitLabel } from "./pieces.js";
import { around, covers, middleOf, posePlacing, turned } from "./poses.js";

/** @import {Command, Control, Desk, Point, Pose, Screen} from "./types.js" */

/**
 * @typedef {object} Draft
 * @property {Record<string, Command>} changes By what they change, so a later one replaces it.
 * @property {(key: string, change: Command?) => void} set
 * @property {(id: string) => void} select
 * @property {Pick<Screen, "poses" | "terrain" | "markers">} table As the changes leave it.
 * @property {boolean} checkpoint
 */

/**
 * @param {Desk} desk
 * @param {{checkpoint?: boolean, select?: string}} options
 * @returns {Control}
 */
export function editor(desk, { checkpoint = false, select: first = "" }) {
  const { board, kit, memory } = desk;
  const { screen, underWay } = desk.ahead;
  const { round } = screen;
  const midway = desk.outbox.behind && Boolean(underWay);
  const endingSetup = checkpoint && round === 0;
  const name = `${checkpoint ? "checkpoint" : "adjustment"} ${round}`;
  const kept = memory.get("draft");
  const units = Object.values(screen.units);
  const strip = h(".unit-strip", { role: "group", "aria-label": gettext("What to change") });
  const fields = h(".stack.tight");
  const summary = h(".proposed", { role: "status" });
  const actions = h(".cluster");
  const note = /** @type {HTMLInputElement} */ (
    h("input", {
      type: "text",
      maxlength: 500,
      "aria-label": gettext("Why? For example, a card’s name"),
      placeholder: gettext("Why? For example, a card’s name"),
    })
  );
  let selected = "";
  let previews = 0;
  let refused = false;
  /** @type {ReturnType<Desk["board"]["grip"]>?} */
  let grip = null;

  /** @type {Draft} */
  const draft = {
    changes: kept?.name === name ? kept.changes : {},
    table: screen,
    checkpoint,
    select,
    set(key, change) {
      if (change) draft.changes[key] = change;
      else delete draft.changes[key];
      memory.set("draft", { name, changes: draft.changes });
      drawActions();
      preview();
    },
  };

  /** Moves go first, so that a unit can be moved and then destroyed, or put in contact. */
  const changes = () =>
    Object.values(draft.changes).toSorted(
      (a, b) => +(b.change === "move-unit") - +(a.change === "move-unit"),
    );

  /**
   * @param {string} id
   * @returns {Pose | undefined}
   */
  function poseOf(id) {
    const change = draft.changes[`move ${id}`];
    const point = change?.point ?? draft.table.markers[id]?.point;
    return point
      ? [point[0], point[1], 90]
      : (change?.pose ?? draft.table.poses[id] ?? draft.table.terrain[id]?.pose);
  }

  function moved(/** @type {Pose} */ pose) {
    const key = `move ${selected}`;
    grip?.set(pose);
    if (selected in screen.units) {
      delete draft.changes[`meet ${selected}`];
      draft.set(key, { change: "move-unit", unit: selected, pose });
    } else if (selected in screen.markers) {
      draft.set(key, { change: "move-marker", marker: selected, point: pose.slice(0, 2) });
    } else {
      draft.set(key, { change: "move-terrain", piece: selected, ...draft.changes[key], pose });
    }
  }

  async function preview() {
    const mine = ++previews;
    const answer = desk.outbox.behind
      ? null
      : await desk.preview({ preview: "changes", changes: changes(), ending_setup: endingSetup });
    if (mine !== previews) return;
    refused = Boolean(answer?.refusal);
    if (answer?.scene) {
      draft.table = answer;
      board.show(answer.scene);
      // The engine stands undeployed units wherever there is room. Keep them there from now on.
      for (const { id } of endingSetup ? units : []) {
        draft.changes[`move ${id}`] ??= { change: "move-unit", unit: id, pose: answer.poses[id] };
      }
      if (draft.changes[`meet ${selected}`]) grip?.set(answer.poses[selected]);
      if (!grip) takeHold();
    }
    // With no answer the board cannot be redrawn, so ghosts stand for the units that have moved.
    const ghosts = (answer ? [] : units).flatMap(({ id, destroyed }) => {
      const pose = poseOf(id);
      const moved = pose && !destroyed && `${pose}` !== `${desk.screen.poses[id]}`;
      return moved ? [{ id, unit: id, pose }] : [];
    });
    board.setGhosts(ghosts);
    /** @type {import("./types.js").Line[]} */
    const lines = answer?.lines ?? [];
    fill(
      summary,
      refused && desk.refusalNotice(answer.refusal),
      lines.map((line) => lineElement(line)),
    );
    if (refused) summary.scrollIntoView({ block: "nearest" });
    drawActions();
  }

  function takeHold() {
    grip?.remove();
    const pose = poseOf(selected);
    const card = draft.changes[`move ${selected}`]?.card ?? draft.table.terrain[selected]?.card;
    const shape =
      selected in screen.units
        ? { unit: selected }
        : { outline: kit.cards[card]?.outline ?? kit.marker };
    grip = pose
      ? board.grip({
          pose,
          ...shape,
          move: true,
          turn: !(selected in screen.markers),
          onChange: (to, done) => done && moved(to),
        })
      : null;
  }

  /** @param {string} id A unit, piece or token; or empty for the table as a whole. */
  function select(id) {
    selected = id;
    takeHold();
    const unit = screen.units[id];
    const turn = (/** @type {number} */ degrees) =>
      grip && moved(turned(grip.pose, middleOf(unit, kit.tray), degrees));
    const chip = (/** @type {string} */ key, /** @type {import("./dom.js").Child} */ label) =>
      button(".small", label, () => look(key), {
        "aria-pressed": key === id,
        "data-key": `select ${key}`,
        "data-unit": key,
      });
    fill(
      strip,
      chip("", gettext("The table")),
      units.map((each) => chip(each.id, unitLabel(each))),
    );
    strip
      .querySelector('[aria-pressed="true"]')
      ?.scrollIntoView({ block: "nearest", inline: "center" });
    fill(
      fields,
      id && !(id in screen.markers) && (grip || endingSetup) && turnButtons(turn),
      unit ? unitFields(desk, draft, unit) : tableFields(desk, draft, id),
    );
    board.select(unit ? id : "");
  }

  function look(/** @type {string} */ id) {
    select(id);
    if (grip) desk.lookAt([], around(grip.pose, 3 * kit.tray));
  }

  function forget() {
    memory.set("draft", null);
  }

  function drawActions() {
    const any = changes().length > 0;
    let label =
      desk.atTable || kit.judge ? gettext("Make the changes") : gettext("Ask your opponent");
    if (checkpoint)
      label = round ? gettext("End round %(round)s", { round }) : gettext("Begin round 1");
    const send = () => {
      const entry = checkpoint
        ? { entry: "checkpoint", round }
        : { entry: "adjustment", note: note.value, midway };
      forget();
      desk.send(checkpoint ? label : gettext("Changes by hand"), { ...entry, changes: changes() });
    };
    const cancel = () => {
      forget();
      desk.close();
    };
    const standing = checkpoint && desk.depth === "round";
    fill(
      actions,
      button("", standing ? gettext("Start again") : gettext("Cancel"), cancel, {
        disabled: standing && !any,
      }),
      button(".primary", label, send, {
        disabled: refused || !(any || checkpoint),
        "data-confirms": true,
      }),
    );
  }

  /** Any unit can be dragged at once, without being tapped first. */
  board.onPress = (/** @type {Point} */ from) => {
    const unit = units.find((each) => {
      const pose = !each.destroyed && poseOf(each.id);
      return pose && covers(each, pose, kit.tray, from);
    });
    const start = unit && poseOf(unit.id);
    if (!unit || !start || unit.id === selected) return null;
    select(unit.id);
    /** @type {(to: Point) => Pose} */
    const dragged = (to) => [start[0] + to[0] - from[0], start[1] + to[1] - from[1], start[2]];
    return {
      move: (to) => grip?.set(dragged(to)),
      end: (to) =>
        Math.hypot(to[0] - from[0], to[1] - from[1]) > kit.tray / 4
          ? moved(dragged(to))
          : grip?.set(start),
    };
  };

  if (checkpoint) board.fit();
  look(first);
  drawActions();
  if (endingSetup || changes().length || desk.outbox.behind) preview();
  let title = gettext("Adjust the table");
  if (checkpoint)
    title = round
      ? gettext("How do things stand after round %(round)s?", { round })
      : gettext("How does the table stand after set-up?");
  return {
    title,
    body: [strip, fields, summary, !checkpoint && h(".field", {}, note)],
    actions,
    onTap(tap) {
      const other =
        tap.ghost || tap.unit || tap.marker || (selected in screen.units ? "" : tap.terrain);
      if (other && other !== selected) select(other);
      else if (grip && !other)
        moved(posePlacing(middleOf(screen.units[selected], kit.tray), tap.point, grip.pose[2]));
      return true;
    },
    leave() {
      previews++;
      grip?.remove();
      board.show(desk.screen.scene);
    },
  };
}
