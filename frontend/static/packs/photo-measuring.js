/** Measuring from a photo. It never leaves the device: only the marked points are sent. */

import { tracedArc } from "../marking/edge-tracer.js";
import { PointMarker } from "../marking/point-marker.js";
import { button, byId, fill, h, svg } from "../site/dom.js";
import { request } from "../site/http.js";
import { gettext } from "../site/i18n.js";
import { control } from "./numbers.js";

/**
 * @typedef {[number, number]} Point
 * @typedef {{key: string, label: string, how: string, points: number, outline?: boolean}} Piece
 * @typedef {object} Fields Each puts a result in the form, and returns it in words.
 * @property {(key: string, value?: number) => string} length
 * @property {(key: string, corners?: number[][]) => string} outline
 */

const SHEET = "sheet";
const ON_A_CURVE = 3; // marks

export class PhotoMeasuring {
  /** @type {Piece[]} */ #pieces = JSON.parse(byId("pieces").textContent ?? "[]");
  /** @type {Map<string, Point[]>} */ #marks = new Map();
  /** The edge found along each curve. @type {Map<string, Point[]>} */ #edges = new Map();
  /** What each piece came to. @type {Map<string, string>} */ #results = new Map();
  /** The fields that this photo has filled. @type {Set<string>} */ #filled = new Set();
  /** @type {PointMarker | undefined} */ #marker;
  #overlay = svg("svg", { class: "marked", viewBox: "0 0 1 1", preserveAspectRatio: "none" });
  #photo = new Image();
  #at = 0;
  #asked = 0;

  /** @param {HTMLFormElement} form @param {Fields} fields */
  constructor(form, fields) {
    this.form = form;
    this.fields = fields;
    const chooser = /** @type {HTMLInputElement} */ (byId("photo-file"));
    chooser.addEventListener("change", () => chooser.files?.[0] && this.#open(chooser.files[0]));
    byId("paper").addEventListener("change", () => this.#workOut());
  }

  /** @param {File} file */
  async #open(file) {
    const photo = new Image();
    photo.src = URL.createObjectURL(file);
    try {
      await photo.decode();
    } catch {
      return this.#say(gettext("This browser cannot show that file. Choose a JPEG or PNG photo."));
    }
    URL.revokeObjectURL(this.#photo.src);
    this.#photo = photo;
    this.#asked += 1;
    this.#marks.clear();
    this.#filled.clear(); // What an earlier photo gave stays in the form.
    const stage = h(".photo-stage");
    const { src: url, naturalWidth: width, naturalHeight: height } = photo;
    stage.style.setProperty("--shape", String(width / height));
    fill(byId("photo"), stage);
    const description = gettext("Your photo of the pieces");
    this.#marker = new PointMarker(stage, { url, width, height, description });
    Object.assign(this.#marker, { inOrder: true, findsCorners: true, grab: 7 });
    this.#marker.onChange = (byPointer) => this.#marked(byPointer);
    byId("marking").hidden = false;
    this.#say("");
    this.#show(0);
    byId("marking").scrollIntoView();
  }

  /** @param {string} problem */
  #say(problem) {
    Object.assign(byId("photo-problem"), { textContent: problem, hidden: !problem });
  }

  /** @param {Piece} piece */
  #isWhole(piece) {
    return (this.#marks.get(piece.key)?.length ?? 0) >= (piece.outline ? 3 : piece.points);
  }

  /** @param {number} index */
  #show(index) {
    this.#at = index;
    const { key, points } = this.#pieces[index];
    const marks = this.#marks.get(key) ?? [];
    const numbers = [...Array(points).keys()];
    this.#marker?.suggest(
      numbers.map((pin) => marks[pin] ?? [0.5, 0.5]),
      numbers.map((pin) => gettext("Point %(number)s", { number: pin + 1 })),
      marks.length,
    );
    byId("photo").querySelector("img")?.after(this.#overlay);
    this.#draw();
  }

  /** @param {boolean} byPointer */
  #marked(byPointer) {
    const [piece, marker] = [this.#pieces[this.#at], /** @type {PointMarker} */ (this.#marker)];
    const wasWhole = this.#isWhole(piece);
    this.#marks.set(
      piece.key,
      marker.points.filter((_, pin) => marker.set[pin]),
    );
    if (piece.points === ON_A_CURVE && this.#isWhole(piece)) {
      this.#edges.set(piece.key, tracedArc(this.#photo, marker.points));
    }
    this.#workOut();
    if (byPointer && !wasWhole && !piece.outline && this.#isWhole(piece)) this.#next();
    else this.#draw();
  }

  #next() {
    if (this.#at + 1 < this.#pieces.length) return this.#show(this.#at + 1);
    this.#draw();
    byId("readings").scrollIntoView();
  }

  #undo() {
    const marked = this.#pieces.findLastIndex(
      ({ key }, index) => index <= this.#at && this.#marks.get(key)?.length,
    );
    this.#marks.get(this.#pieces[marked].key)?.pop();
    this.#show(marked);
    this.#workOut();
  }

  #draw() {
    const piece = this.#pieces[this.#at];
    const ready = this.#isWhole(this.#pieces[0]);
    fill(byId("piece"), h("h3", piece.label), h("p.help", piece.how));
    fill(
      byId("piece-actions"),
      button("", gettext("Undo"), () => this.#undo(), {
        disabled: !this.#marks.get(SHEET)?.length,
      }),
      button("", this.#isWhole(piece) ? gettext("Next") : gettext("Skip"), () => this.#next(), {
        disabled: !ready,
      }),
    );
    fill(
      byId("piece-list"),
      this.#pieces.map(({ key, label }, index) =>
        button(
          ".small",
          [label, this.#results.get(key) && h("small.num", this.#results.get(key))],
          () => {
            this.#show(index);
            byId("marking").scrollIntoView({ block: "nearest" });
          },
          { "data-key": key, "aria-pressed": index === this.#at, disabled: !ready && index > 0 },
        ),
      ),
    );
    fill(
      this.#overlay,
      this.#pieces.slice(1).map(({ key, outline }) => {
        const [start, end, ...rest] = this.#marks.get(key) ?? [];
        const points = (outline ? [start, end, ...rest] : [start, ...rest, end]).join(" ");
        return end && svg(outline ? "polygon" : "polyline", { points });
      }),
    );
  }

  async #workOut() {
    const [sheet, ...pieces] = this.#pieces;
    if (!this.#isWhole(sheet)) return;
    const marksOf = (/** @type {boolean} */ outlines) =>
      Object.fromEntries(
        pieces
          .filter((piece) => Boolean(piece.outline) === outlines && this.#isWhole(piece))
          .map(({ key }) => [
            key,
            [...(this.#marks.get(key) ?? []), ...(this.#edges.get(key) ?? [])],
          ]),
      );
    const body = {
      paper: control(this.form, "paper").value,
      size: [this.#photo.naturalWidth, this.#photo.naturalHeight],
      sheet: this.#marks.get(SHEET),
      lengths: marksOf(false),
      outlines: marksOf(true),
    };
    const asked = ++this.#asked;
    try {
      const answer = await request(byId("marking").dataset.url ?? "", { body });
      if (asked === this.#asked) this.#use(answer);
    } catch (failure) {
      if (asked === this.#asked) this.#say(/** @type {Error} */ (failure).message);
    }
  }

  /**
   * @param {{readings: Record<string, number>, outlines: Record<string, number[][]>,
   *   problems: Record<string, string>, warning: string}} answer
   */
  #use({ readings, outlines, problems, warning }) {
    const found = { ...readings, ...outlines };
    const pieces = new Map(this.#pieces.map((piece) => [piece.key, piece]));
    for (const key of new Set([...this.#filled, ...Object.keys(found)])) {
      const words = pieces.get(key)?.outline
        ? this.fields.outline(key, outlines[key])
        : this.fields.length(key, readings[key]);
      this.#results.set(key, key in found ? words : "");
    }
    this.#filled = new Set(Object.keys(found));
    const said = Object.entries(problems).map(([key, why]) => `${pieces.get(key)?.label}: ${why}`);
    this.#say([warning, ...said].join(" ").trim());
    this.#draw();
  }
}
