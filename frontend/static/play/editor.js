/**
 * Changing the table by hand: an adjustment, or the checkpoint that ends set-up or a round.
 * The changes gather in a draft, which the board shows, and are sent together.
 */

import { narrationElement } from "../board/narration.js";
import { button, fill, h } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { turnButtons } from "./controls/place.js";
import { tableFields, unitFields } from "./editor-fields.js";
import { unitLabel } from "./game-components.js";
import { refusalNotice } from "./notices.js";
import { around, covers, middleOf, posePlacing, turned } from "./poses.js";

/** @import {PlayPage} from "./play-page.js" */
/** @import {Command, Control, Draft, Point, Pose, Screen} from "./types.js" */

/**
 * @param {PlayPage} page
 * @param {{checkpoint?: boolean, select?: string}} options
 * @returns {Control}
 */
export function editor(page, { checkpoint = false, select: first = "" }) {
  const { board, reference, memory } = page;
  const { screen, underWay } = page.ahead;
  const { round } = screen;
  const midway = page.outbox.behind && Boolean(underWay);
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
  /** @type {ReturnType<PlayPage["board"]["draggable"]>?} */
  let draggable = null;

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
    Object.values(draft.changes).sort(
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
    draggable?.set(pose);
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
    const answer = page.outbox.behind
      ? null
      : await page.preview({ preview: "changes", changes: changes(), ending_setup: endingSetup });
    if (mine !== previews) return;
    refused = Boolean(answer?.refusal);
    if (answer?.scene) {
      draft.table = answer;
      board.show(answer.scene);
      // The engine stands undeployed units wherever there is room. Keep them there from now on.
      for (const { id } of endingSetup ? units : []) {
        draft.changes[`move ${id}`] ??= { change: "move-unit", unit: id, pose: answer.poses[id] };
      }
      if (draft.changes[`meet ${selected}`]) draggable?.set(answer.poses[selected]);
      if (!draggable) takeHold();
    }
    // With no answer the board cannot be redrawn, so ghosts stand for the units that have moved.
    const ghosts = (answer ? [] : units).flatMap(({ id, destroyed }) => {
      const pose = poseOf(id);
      const moved = pose && !destroyed && `${pose}` !== `${page.screen.poses[id]}`;
      return moved ? [{ id, unit: id, pose }] : [];
    });
    board.setGhosts(ghosts);
    /** @type {import("./types.js").NarrationLine[]} */
    const lines = answer?.lines ?? [];
    fill(
      summary,
      refused && refusalNotice(page.reference, answer.refusal),
      lines.map(narrationElement),
    );
    if (refused) summary.scrollIntoView({ block: "nearest" });
    drawActions();
  }

  function takeHold() {
    draggable?.remove();
    const pose = poseOf(selected);
    const card = draft.changes[`move ${selected}`]?.card ?? draft.table.terrain[selected]?.card;
    const shape =
      selected in screen.units
        ? { unit: selected }
        : { outline: reference.cards[card]?.outline ?? reference.marker };
    draggable = pose
      ? board.draggable({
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
      draggable && moved(turned(draggable.pose, middleOf(unit, reference.tray), degrees));
    const chip = (/** @type {string} */ key, /** @type {import("../site/dom.js").Child} */ label) =>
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
      id && !(id in screen.markers) && (draggable || endingSetup) && turnButtons(turn),
      unit ? unitFields(page, draft, unit) : tableFields(page, draft, id),
    );
    board.select(unit ? id : "");
  }

  function look(/** @type {string} */ id) {
    select(id);
    if (draggable) page.lookAt([], around(draggable.pose, 3 * reference.tray));
  }

  function forget() {
    memory.set("draft", null);
  }

  function drawActions() {
    const any = changes().length > 0;
    let label =
      page.atTable || reference.judge ? gettext("Make the changes") : gettext("Ask your opponent");
    if (checkpoint)
      label = round ? gettext("End round %(round)s", { round }) : gettext("Begin round 1");
    const send = () => {
      const entry = checkpoint
        ? { entry: "checkpoint", round }
        : { entry: "adjustment", note: note.value, midway };
      forget();
      page.send(checkpoint ? label : gettext("Changes by hand"), { ...entry, changes: changes() });
    };
    const cancel = () => {
      forget();
      page.close();
    };
    const standing = checkpoint && page.depth === "round";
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
      return pose && covers(each, pose, reference.tray, from);
    });
    const start = unit && poseOf(unit.id);
    if (!unit || !start || unit.id === selected) return null;
    select(unit.id);
    /** @type {(to: Point) => Pose} */
    const dragged = (to) => [start[0] + to[0] - from[0], start[1] + to[1] - from[1], start[2]];
    return {
      move: (to) => draggable?.set(dragged(to)),
      end: (to) =>
        Math.hypot(to[0] - from[0], to[1] - from[1]) > reference.tray / 4
          ? moved(dragged(to))
          : draggable?.set(start),
    };
  };

  if (checkpoint) board.fit();
  look(first);
  drawActions();
  if (endingSetup || changes().length || page.outbox.behind) preview();
  let title = gettext("Adjust the table");
  if (checkpoint)
    title = round
      ? gettext("How do things stand after round %(round)s?", { round })
      : gettext("How does the table stand after set-up?");
  return {
    title,
    body: [strip, fields, summary, !checkpoint && h(".field", note)],
    actions,
    onTap(tap) {
      const other =
        tap.ghost || tap.unit || tap.marker || (selected in screen.units ? "" : tap.terrain);
      if (other && other !== selected) select(other);
      else if (draggable && !other)
        moved(
          posePlacing(
            middleOf(screen.units[selected], reference.tray),
            tap.point,
            draggable.pose[2],
          ),
        );
      return true;
    },
    leave() {
      previews++;
      draggable?.remove();
      board.show(page.screen.scene);
    },
  };
}
