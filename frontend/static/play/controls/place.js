/** Put a unit, a piece of terrain or a token on the table, by dragging, tapping or the keyboard. */

import { localPoint, pointAt } from "../../board/scene.js";
import { button, fill, h } from "../../site/dom.js";
import { gettext } from "../../site/i18n.js";
import { refusalNotice } from "../notices.js";
import { around, middleOf, posePlacing, turned } from "../poses.js";

/** @import {PlayPage} from "../play-page.js" */
/** @import {Control, Decision, Point, Pose} from "../types.js" */

/**
 * @param {(degrees: number) => void} turn Anticlockwise.
 * @param {boolean} [aboutFace]
 */
export function turnButtons(turn, aboutFace = false) {
  const by = (/** @type {number} */ degrees) => {
    const values = { degrees: Math.abs(degrees) };
    const label =
      degrees > 0
        ? gettext("Turn %(degrees)s° to its left", values)
        : gettext("Turn %(degrees)s° to its right", values);
    const text = degrees > 0 ? `↺ ${degrees}°` : `${-degrees}° ↻`;
    return button(".small", text, () => turn(degrees), { "aria-label": label, title: label });
  };
  const about =
    aboutFace && button(".small", "180°", () => turn(180), { title: gettext("About face") });
  return h(".picker.turns", by(90), by(15), about, by(-15), by(-90));
}

/**
 * @param {Decision} decision
 * @param {PlayPage} page
 * @param {object} [how]
 * @param {boolean} [how.overruling] The unit goes wherever the table has it.
 * @param {(pose: Pose) => void} [how.plan] It is not yet the unit's turn, so this takes the place.
 * @returns {Control}
 */
export function place(decision, page, { overruling = false, plan } = {}) {
  const { reference, board } = page;
  const region = decision.region ?? { what: "unit" };
  const unit = region.what === "unit" ? page.screen.units[decision.unit] : undefined;
  const outline = unit?.outline ?? reference.cards[region.card ?? ""]?.outline ?? reference.marker;
  const samples = decision.options.flatMap(({ pose }) => (pose ? [pose] : []));
  /** @type {Pose} */
  const centre = [reference.area[0] / 2, reference.area[1] / 2, 90];
  const fromCentre = (/** @type {Pose} */ [x, y]) => Math.hypot(x - centre[0], y - centre[1]);
  const central = region.within && [...samples].sort((a, b) => fromCentre(a) - fromCentre(b))[0];
  const start = central || samples[0] || unit?.pose || centre;
  const middle = region.pivot ? localPoint(start, region.pivot) : middleOf(unit, reference.tray);
  const verdict = h(".verdict", { role: "status" });
  const actions = h(".cluster");
  let suggestion = samples.indexOf(start);
  let checks = 0;
  let dragged = false;
  // A recorder must keep up, so one gesture records a reform. Undo is there for a slip.
  const atOnce = page.atTable && Boolean(region.pivot);

  const draggable = board.draggable({
    pose: start,
    unit: unit?.id,
    outline,
    move: !region.pivot,
    turn: region.what !== "token",
    pivot: region.pivot,
    onChange(_pose, done) {
      if (done) check(dragged);
      else checks++;
      dragged = !done;
    },
  });

  function moveTo(/** @type {Pose} */ pose, pointed = false) {
    draggable.set(pose);
    check(pointed);
  }

  function send(/** @type {boolean} */ overrule) {
    if (plan) plan(draggable.pose);
    else page.answer({ command: "place", pose: draggable.pose, overrule }, decision.prompt);
  }

  /** The server says whether it may stand there, and pulls in a drop that only just missed. */
  async function check(pointed = false) {
    if (overruling) return;
    const mine = ++checks;
    verdict.setAttribute("aria-busy", "true");
    const about = plan
      ? { preview: "deploy-ahead", unit: decision.unit }
      : { preview: "place", decision: decision.id };
    const answer = await page.preview({ ...about, pose: draggable.pose });
    if (mine !== checks) return;
    if (answer?.pose) draggable.set(answer.pose);
    judge(answer?.refusal);
    if (atOnce && pointed && !answer?.refusal) send(false);
  }

  /** @param {{message: string, rule: string}} [refusal] */
  function judge(refusal) {
    draggable.mark(!refusal);
    verdict.removeAttribute("aria-busy");
    fill(verdict, refusal && refusalNotice(page.reference, refusal));
    const overrule = overruling || Boolean(refusal);
    let label = region.pivot ? gettext("Face this way") : gettext("Place it here");
    if (refusal && page.atTable) label = gettext("It stands there anyway");
    fill(
      actions,
      (overruling || plan) && button("", gettext("Back"), () => page.close()),
      button(".primary", label, () => send(overrule), {
        disabled: refusal && !page.atTable,
        "data-confirms": true,
      }),
    );
  }

  function suggest() {
    suggestion = (suggestion + 1) % samples.length;
    checks++;
    draggable.set(samples[suggestion]);
    judge();
    page.lookAt([], around(draggable.pose, 2 * reference.tray));
  }

  draggable.node.classList.toggle("small", region.what === "token");
  board.setRegion(region.within ?? null);
  board.highlight(region.against ? [region.against] : []);
  page.lookAt(
    [],
    [...(region.within?.flat(2) ?? []), ...around(pointAt(start, middle), 3.5 * reference.tray)],
  );
  judge();
  let help = gettext("Drag it, or tap where it goes. The round handle turns it.");
  if (region.what === "token") help = gettext("Drag it, or tap where it goes.");
  if (region.pivot) help = gettext("Drag the round handle, or tap where it should face.");
  if (atOnce) help = gettext("Tap where it faces, or drag the round handle. That records it.");
  return {
    title: overruling
      ? gettext("Put %(unit)s where the table has it.", { unit: unit?.name ?? "" })
      : undefined,
    body: [
      h("p.help", help, region.within && ` ${gettext("It must lie in the marked area.")}`),
      region.what !== "token" &&
        turnButtons(
          (degrees) => moveTo(turned(draggable.pose, middle, degrees)),
          Boolean(region.pivot),
        ),
      verdict,
      samples.length > 1 &&
        !region.pivot &&
        !overruling &&
        button(".quiet.small", gettext("Suggest another place"), suggest),
    ],
    actions,
    onTap({ point }) {
      const { pivot } = region;
      if (pivot) moveTo(posePlacing(middle, pivot, bearing(pivot, point)), true);
      else if (region.against && samples.length) moveTo(nearest(samples, point));
      else moveTo(posePlacing(middle, point, draggable.pose[2]));
      return true;
    },
    leave() {
      checks++;
      draggable.remove();
    },
  };
}

/**
 * @param {Point} from
 * @param {Point} to
 */
function bearing(from, to) {
  return Math.round((Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI);
}

/**
 * @param {Pose[]} poses
 * @param {Point} point
 */
function nearest(poses, [x, y]) {
  const distance = (/** @type {Pose} */ pose) => Math.hypot(pose[0] - x, pose[1] - y);
  return poses.reduce((best, pose) => (distance(pose) < distance(best) ? pose : best));
}
