/** The step that ties a photo to the table: its four corners, or four other known points. */

import { PointMarker } from "../marking/point-marker.js";
import { button, byId, fill, h, svg } from "../site/dom.js";
import { request } from "../site/http.js";
import { gettext } from "../site/i18n.js";
import { Store } from "../site/storage.js";

/** @import {Point} from "../play/types.js" */
/** @import {Mark, Photo, Tracing} from "./types.js" */

/** @type {Point[]} */
const USUAL_CORNERS = [
  [0.08, 0.75],
  [0.92, 0.75],
  [0.78, 0.28],
  [0.22, 0.28],
];
const MEASURED = "measured";
const CLOSE_UP = 0.025; // of the photo's long side, to each side of a pin

/** A pin's place, magnified. @param {Photo} photo @param {Point} point */
function closeUp({ url, width, height }, [u, v]) {
  const [x, y, reach] = [u * width, v * height, CLOSE_UP * Math.max(width, height)];
  return svg(
    "svg",
    { viewBox: `${x - reach} ${y - reach} ${2 * reach} ${2 * reach}`, "aria-hidden": "true" },
    svg("image", { href: url, width, height }),
    svg("path", { d: `M${x - reach} ${y}h${2 * reach}M${x} ${y - reach}v${2 * reach}` }),
  );
}

export class PhotoMarks {
  /** Where each point is on the mat; null while they are the corners. @type {Point[]?} */
  #known = null;
  #problem = h("p.notice.danger", { role: "alert", hidden: true });
  #actions = h(".trace-actions");
  #closeUps = h(".close-ups");
  #sending = false;
  #store;
  #marker;

  /** @param {Tracing} data @param {Photo} photo @param {() => void} done */
  constructor(data, photo, done) {
    this.data = data;
    this.photo = photo;
    this.#store = new Store(`marks:${data.game}:`);
    this.done = () => {
      this.#store.set(photo.marks_url, null);
      done();
    };
    byId("marks-panel").addEventListener("change", () => this.#keep());
    const description = gettext("The photo of this round");
    this.#marker = new PointMarker(byId("photo"), { ...photo, description });
    this.#marker.onChange = (byPointer) => {
      this.#keep();
      const fresh = !photo.marks.length && !this.#known && this.#problem.hidden;
      if (byPointer && fresh && this.#marker.set.every(Boolean)) this.#send();
      else this.#drawActions();
    };
  }

  /**
   * Points that were not sent, unless the photo has been marked elsewhere since.
   * @returns {{points: Point[], set: boolean[], known: Point[]?}?}
   */
  get left() {
    const kept = this.#store.get(this.photo.marks_url);
    return kept?.from === JSON.stringify(this.photo.marks) ? kept : null;
  }

  #keep() {
    const [{ points, set }, from] = [this.#marker, JSON.stringify(this.photo.marks)];
    this.#store.set(this.photo.marks_url, { from, points, set, known: this.#known });
  }

  /** Whether the pins began on corners that the site found. */
  get #found() {
    return !this.#known && !this.photo.marks.length && this.data.found_corners.length > 0;
  }

  /** Starts from the work that was left, the photo's own points, or the best guess at them. */
  open() {
    const [{ marks }, { left }] = [this.photo, this];
    this.#known = left?.known ?? null;
    if (left) return this.#begin(left.points, left.set);
    if (this.#found) return this.#begin(this.data.found_corners, 0);
    const start = marks.length ? marks : this.data.earlier_marks;
    const [width, depth] = this.data.reference.area;
    const corners = start.every(([, , x, y]) => [0, width].includes(x) && [0, depth].includes(y));
    this.#known = corners ? null : start.map(([, , x, y]) => [x, y]);
    this.#begin(start.length ? start.map(([u, v]) => [u, v]) : USUAL_CORNERS, marks.length);
  }

  /** @param {Point[]} points @param {number | boolean[]} set */
  #begin(points, set) {
    const known = this.#known;
    const names = points.map((_, index) => gettext("Point %(number)s", { number: index + 1 }));
    this.#marker.inOrder = Boolean(known);
    this.#marker.suggest(points, names, set);
    this.#problem.hidden = true;
    const corners = this.#found
      ? gettext("Is each cross on a corner of the table?")
      : gettext("Mark the table’s four corners");
    fill(
      byId("marks-panel"),
      h("h2", known ? gettext("Mark these four points") : corners),
      this.#found && this.#closeUps,
      h(
        "p.help",
        known
          ? gettext("Say what each point is, then press on them in order. Spread them out.")
          : gettext("Press on a corner, slide until the magnifier’s cross is on it, and let go."),
      ),
      known?.map((_, index) => this.#knownPoint(known, index, names[index])),
      this.#problem,
      this.#actions,
    );
    this.#drawActions();
  }

  /** @param {Point[]} known @param {number} index @param {string} name */
  #knownPoint(known, index, name) {
    const { landmarks, names } = this.data;
    const labels = [
      gettext("cm from %(name)s’s left", { name: names[0] }),
      gettext("cm from %(name)s’s edge", { name: names[0] }),
    ];
    const inputs = labels.map((_, axis) => {
      const change = () => {
        known[index] = [...known[index]];
        known[index][axis] = 10 * Number(input.value);
      };
      const input = h("input", { type: "number", step: "any", inputmode: "decimal", change });
      return input;
    });
    const measures = h(
      ".measured",
      inputs.map((input, axis) => h("label", input, labels[axis])),
    );
    const current = landmarks.findIndex(({ point }) => `${point}` === `${known[index]}`);
    const show = () => {
      known[index] = landmarks[Number(select.value)]?.point ?? known[index];
      measures.hidden = select.value !== MEASURED;
      for (const [axis, input] of inputs.entries())
        input.value = `${Math.round(known[index][axis]) / 10}`;
    };
    const select = h(
      "select",
      { "aria-label": name, change: show },
      landmarks.map((each, i) => h("option", { value: i, selected: i === current }, each.name)),
      h("option", { value: MEASURED, selected: current < 0 }, gettext("A point that I measured")),
    );
    show();
    return h(".known-point", h("strong", `${index + 1}`), select, measures);
  }

  #switch() {
    // The left half of the table is the likeliest part, and shows how the choices read.
    const { landmarks } = this.data;
    this.#known = this.#known ? null : [0, 1, 4, 5].map((index) => landmarks[index].point);
    this.#begin(this.#found ? this.data.found_corners : USUAL_CORNERS, 0);
    this.#keep();
  }

  #drawActions() {
    const { points, set } = this.#marker;
    const guessed = points.some((point, i) => !set[i] && `${point}` === `${USUAL_CORNERS[i]}`);
    const other = this.#known ? gettext("All four corners show") : gettext("A corner is missing");
    const earlier = !guessed && !set.includes(true) && !this.#found;
    fill(this.#closeUps, this.#found && points.map((point) => closeUp(this.photo, point)));
    fill(
      this.#actions,
      this.photo.marks.length > 0 && button("", gettext("Cancel"), this.done),
      button("", other, () => this.#switch()),
      button(
        earlier ? "" : ".primary",
        earlier ? gettext("Same as before") : gettext("Done"),
        () => this.#send(),
        {
          disabled: guessed || this.#sending,
        },
      ),
    );
  }

  async #send() {
    if (this.#sending) return;
    const [known, { points }] = [this.#known, this.#marker];
    const marks = known && points.map((point, index) => [...point, ...known[index]]);
    this.#sending = true;
    this.#drawActions();
    try {
      const body = marks ? { marks } : { corners: points };
      Object.assign(this.photo, await request(this.photo.marks_url, { body }));
      this.done();
    } catch (failure) {
      this.#problem.textContent = /** @type {Error} */ (failure).message;
      this.#problem.hidden = false;
    }
    this.#sending = false;
    this.#drawActions();
  }
}
