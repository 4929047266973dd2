/** The step that makes a round's checkpoint: terrain and units, one stroke each. */

import { ARROWS } from "../board/draggable.js";
import { bounds, outlineOnTable, pointAt } from "../board/scene.js";
import { around, middleOf, turned } from "../play/poses.js";
import { button, byId, fill, h } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { Draft } from "./draft.js";
import { foldedFields, scenarioFields, tokenButtons, traysLeft } from "./fields.js";
import { PhotoBoard } from "./photo-board.js";
import { unitChips } from "./unit-chips.js";

/** @import {Tap} from "../board/board.js" */
/** @import {Point, Pose} from "../play/types.js" */
/** @import {Stroke, Tracing} from "./types.js" */

const CLOSE = 0.8; // pixels a millimetre, at which a finger's error is under 4 mm
const ARMY = 0.6; // at which most of a deployed army is in view
const LINGER = 300; // milliseconds in which to see where a unit landed

/** @param {string} unit @param {string} snap */
function placedText(unit, snap) {
  const texts = {
    unmoved: gettext("%(unit)s: has not moved", { unit }),
    contact: gettext("%(unit)s: in contact", { unit }),
    move: gettext("%(unit)s: a move on its dials", { unit }),
    reform: gettext("%(unit)s: reformed", { unit }),
    terrain: gettext("%(unit)s: in the terrain", { unit }),
  };
  return Reflect.get(texts, snap) ?? gettext("%(unit)s: placed", { unit });
}

export class Placing {
  /** A unit, a piece of terrain or a token; empty for none. */
  #selected = "";
  /** The card of the piece that is about to be added. */
  #card = "";
  /** The seat whose objective token is about to be added. @type {number?} */
  #tokenOf = null;
  #advancing = 0;
  #saving = false;
  #begun = false;

  /** @param {Tracing} data */
  constructor(data) {
    this.data = data;
    this.draft = new Draft(data);
    this.board = new PhotoBoard(byId("board"), data.near);
    this.board.onStroke = (stroke) => this.#place(stroke);
    this.board.onTap = (tap) => this.#tap(tap);
    this.board.frame.addEventListener("keydown", (event) => this.#nudge(event));
    this.draft.onChange = () => this.#draw();
  }

  async open() {
    const { data, draft, board } = this;
    if (data.photo?.straight_url) board.setPhoto(data.reference.area, data.photo.straight_url);
    this.#draw();
    board.camera.measure();
    if (this.#begun) return this.#draw();
    this.#begun = true;
    await draft.load();
    const fresh = !Object.keys(draft.changes).length;
    if (fresh && data.open && Object.values(data.scenarios).flat().length) this.#askScenario();
    const terrainFirst = fresh && this.#wantsTerrain && !Object.keys(data.before.terrain).length;
    if (terrainFirst && data.open)
      fill(
        byId("placed"),
        h("span", gettext("First add each piece of terrain. Then pick a unit.")),
      );
    this.#select(!data.open || data.saved.length || terrainFirst ? "" : this.#next());
  }

  get #wantsTerrain() {
    return this.data.round === 0 && this.data.reference.terrain.length > 0;
  }

  /** @param {string} id */
  #stateOf(id) {
    if (this.draft.table.units[id]?.destroyed) return "destroyed";
    return `move ${id}` in this.draft.changes ? "placed" : "waiting";
  }

  /** The next unit that has not been placed. Those passed over are not asked for again. */
  #next(after = "") {
    const order = Object.keys(this.data.units);
    const later = order.slice(order.indexOf(after) + 1);
    const missing = order.filter((id) => !this.draft.table.units[id].pose && id !== after);
    return later.find((id) => this.#stateOf(id) === "waiting") ?? missing[0] ?? "";
  }

  /** @param {string} id @param {string} [card] */
  #select(id, card = "") {
    clearTimeout(this.#advancing);
    const { units } = this.draft.table;
    const [last, unit] = [units[this.#selected], units[id]];
    [this.#selected, this.#card, this.#tokenOf] = [id, card, null];
    this.#draw();
    // An army deploys together, so its next unit is probably in view.
    if (unit && !unit.pose && last?.seat === unit.seat) return;
    const item = this.draft.table.scene.items[id];
    const sought = this.#stateOf(id) !== "placed" && this.data.units[id]?.look_at;
    const points = sought || (item && outlineOnTable(item));
    if (points) this.board.focus(points, { nearest: CLOSE });
    else this.board.fit();
  }

  /** @param {string} id */
  #moveOn(id) {
    clearTimeout(this.#advancing);
    // Mending one unit of a round that is done must not set off a tour of the rest.
    const next = () => this.#select(this.data.saved.length ? "" : this.#next(id));
    if (this.#selected === id) this.#advancing = setTimeout(next, LINGER);
  }

  /** @param {number} seat */
  #askForToken(seat) {
    this.#select("");
    this.#tokenOf = seat;
    this.#draw();
  }

  /** Taps go on adding a player's tokens until all are there. @param {number} seat @param {Tap} tap */
  async #addToken(seat, { unit, point }) {
    const { draft } = this;
    const onUnit = draft.table.tokens_mark_units;
    if (onUnit && draft.table.units[unit]?.seat !== seat) return;
    await draft.addToken(seat, onUnit ? { unit } : { point });
    if (this.#tokenOf === seat && !draft.table.missing_tokens[seat]) this.#select("");
  }

  /** @param {Tap} tap */
  #tap(tap) {
    if (this.#tokenOf !== null) return void this.#addToken(this.#tokenOf, tap);
    const { unit, terrain, marker, point } = tap;
    const idle = !this.#selected && !this.#card;
    const far = this.board.camera.scale < 0.9 * ARMY;
    // Whoever is looking for one thing may well find it where another stood.
    const seeking =
      (far && !idle) || this.#card || this.draft.table.units[this.#selected]?.pose === null;
    const other = (!seeking && unit) || (idle && (marker || (this.data.round === 0 && terrain)));
    if (other && other !== this.#selected && this.data.open) this.#select(other);
    else if (this.#selected in this.draft.table.markers) {
      const change = { change: "move-marker", marker: this.#selected, point };
      this.draft.edit({ [`move ${this.#selected}`]: change }).then(() => this.#select(""));
    } else {
      const { scale } = this.board.camera;
      const nearest = this.data.round === 0 && far ? ARMY : Math.max(CLOSE, scale);
      this.board.focus(around(point, 10), { nearest });
    }
  }

  /** @param {Stroke} stroke */
  async #place(stroke, id = this.#selected) {
    const { draft } = this;
    const unit = draft.table.units[id];
    if (!unit) {
      const piece = id || `t${Object.keys(draft.table.terrain).length + 1}`;
      const card = this.#card || draft.changes[`move ${id}`]?.card;
      if (!(await draft.placeTerrain(piece, card, stroke))) return;
      fill(byId("placed"));
      if (this.#selected === id) this.#select("");
      return;
    }
    const shown = await draft.placeUnit(id, stroke);
    if (!shown) return;
    const half = bounds(shown.units[id].outline).right;
    const [start, end] = [half, -half].map((right) => pointAt(shown.pose, [right, 0]));
    const about = () => this.#place({ start, end, slop: stroke.slop, directed: true }, id);
    fill(
      byId("placed"),
      h("span", placedText(unit.name, shown.snap)),
      button(".small", gettext("Face the other way"), about),
    );
    this.#moveOn(id);
  }

  /** The keyboard's way: arrows move the unit or piece, and Q and E turn it. @param {KeyboardEvent} event */
  #nudge(event) {
    const { draft, board, data } = this;
    const [way, turn] = [ARROWS[event.key], { q: 1, e: -1 }[event.key.toLowerCase()]];
    if (!board.strokeLength || !(way || turn) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.#selected ||= `t${Object.keys(draft.table.terrain).length + 1}`;
    const [id, step] = [this.#selected, event.shiftKey ? 15 : 1];
    const unit = draft.table.units[id];
    const middle = [...board.camera.centre, unit?.seat ? 270 : 90];
    /** @type {Pose} */
    const [x, y, facing] = draft.table.poses[id] ?? draft.table.terrain[id]?.pose ?? middle;
    const [dx, dy] = way ? board.camera.alongTable(2 * step * way[0], 2 * step * way[1]) : [0, 0];
    const about = middleOf(unit, data.reference.tray);
    const pose = turned([x + dx, y + dy, facing], about, (turn ?? 0) * step);
    const card = this.#card || draft.changes[`move ${id}`]?.card;
    const what = unit
      ? { change: "move-unit", unit: id }
      : { change: "move-terrain", ...(card ? { card } : { piece: id }) };
    draft.edit({ [`move ${id}`]: { ...what, pose }, [`meet ${id}`]: null }, id);
  }

  /** @param {string} id @param {number} trays */
  async #setTrays(id, trays) {
    const same = trays === this.data.before.units[id].trays.length;
    const figures = this.data.units[id].figures_by_trays[trays];
    const change = same ? null : { change: "set-figures", unit: id, figures };
    if ((await this.draft.edit({ [`figures ${id}`]: change }, id)) && !trays) this.#moveOn(id);
  }

  /** @param {string} title @param {import("../site/dom.js").Child} fields */
  #dialog(title, fields) {
    byId("details-title").textContent = title;
    fill(byId("details-fields"), fields);
    const dialog = /** @type {HTMLDialogElement} */ (byId("details"));
    if (!dialog.open) dialog.showModal();
    return dialog;
  }

  #askScenario() {
    this.#dialog(gettext("Which scenario was played?"), scenarioFields(this.data, this.draft));
  }

  #more() {
    const { data, draft } = this;
    const unit = data.before.units[this.#selected];
    const select = (/** @type {string} */ id) => {
      dialog.close();
      this.#select(id);
    };
    const fields = (/** @type {string} */ id) => foldedFields(data, draft, id, select);
    const tokens = tokenButtons(data, draft, (seat) => {
      dialog.close();
      this.#askForToken(seat);
    });
    const table = [scenarioFields(data, draft), tokens, fields("")];
    const own = (unit || this.#selected in draft.table.markers) && fields(this.#selected);
    const dialog = this.#dialog(
      unit?.name ?? gettext("The table"),
      own
        ? [
            own,
            h(
              "details.more",
              h("summary", gettext("Runes and the table")),
              h(".stack.tight", table),
            ),
          ]
        : table,
    );
  }

  async #save() {
    const missing = Object.values(this.draft.table.units).filter((u) => !u.pose && !u.destroyed);
    const question = gettext("Not placed yet: %(units)s. Stand them at their own edge?", {
      units: missing.map((unit) => unit.name).join(", "),
    });
    if (missing.length && !confirm(question)) return;
    this.#saving = true;
    this.#draw();
    const next = await this.draft.save();
    if (next) return location.assign(next);
    this.#saving = false;
    this.#draw();
  }

  #draw() {
    const { data, draft, board } = this;
    const [id, { table }] = [this.#selected, draft];
    const unit = table.units[id];
    const card = this.#card || table.terrain[id]?.card;
    const outline = unit ? !unit.destroyed && unit.outline : data.reference.cards[card]?.outline;
    board.strokeLength = outline ? bounds(outline).right - bounds(outline).left : 0;
    board.trace(table.scene, (each) => `${this.#stateOf(each)}${each === id ? " current" : ""}`);
    if (!data.open) return;
    const units = Object.values(table.units).filter((each) => each.id in data.units);
    fill(
      byId("units"),
      unitChips(board, units, {
        names: data.names,
        selected: id,
        shortNameOf: (id) => this.data.units[id]?.short_name,
        stateOf: (each) => this.#stateOf(each),
        select: (each) => this.#select(each === id ? "" : each),
      }),
    );
    fill(byId("current"), unit ? this.#unitPanel(id) : this.#tablePanel(card));
    const undo = async () => {
      const about = await draft.undo();
      fill(byId("placed"));
      if (about !== null) this.#select(about);
    };
    const passing = unit?.pose && this.#stateOf(id) === "waiting";
    fill(
      byId("actions"),
      button("", gettext("Undo"), undo, { disabled: !draft.canUndo }),
      button("", gettext("More…"), () => this.#more()),
      (id || this.#next()) &&
        button(
          "",
          passing ? gettext("Not moved") : gettext("Next"),
          () => this.#select(this.#next(id)),
          {
            "data-key": "next",
          },
        ),
      button(".primary", gettext("Save"), () => this.#save(), { disabled: this.#saving }),
    );
  }

  /** @param {string} id */
  #unitPanel(id) {
    const unit = this.draft.table.units[id];
    const most = (this.data.units[id]?.figures_by_trays.length ?? 0) - 1;
    const trays = unit.destroyed ? 0 : unit.trays.length;
    return [
      h("h2", h("bdi", unit.name), " ", h("small", gettext("Drag along its front edge"))),
      most > 0
        ? h(
            ".trays-row",
            h("span", gettext("Trays left")),
            traysLeft(most, trays, (count) => this.#setTrays(id, count)),
          )
        : h(
            "p.help",
            gettext("Follow the foot of the trays, not the figures. Tap the photo to look closer."),
          ),
    ];
  }

  /** @param {number} seat */
  #tokenPanel(seat) {
    const name = this.data.names[seat];
    const prompt = this.draft.table.tokens_mark_units
      ? gettext("Tap the unit that %(name)s marked.", { name })
      : gettext("Tap each of %(name)s’s tokens.", { name });
    const stop = button(".small", gettext("Done"), () => this.#select(""));
    return [h("h2", prompt), h(".picker", stop)];
  }

  /** @param {string} [card] The piece in hand. */
  #tablePanel(card) {
    const { reference } = this.data;
    const id = this.#selected;
    if (this.#tokenOf !== null) return this.#tokenPanel(this.#tokenOf);
    if (id in this.draft.table.markers) return h("h2", gettext("Tap where the token lies."));
    if (card) {
      const pieces = Object.keys(this.draft.table.terrain);
      const removable = id === pieces.at(-1) && this.draft.changes[`move ${id}`]?.card;
      const remove = () => this.draft.edit({ [`move ${id}`]: null }).then(() => this.#select(""));
      return [
        h(
          "h2",
          h("span", reference.cards[card].name),
          " ",
          h("small", gettext("Drag along it, from end to end")),
        ),
        h(
          ".picker",
          button(".small", gettext("Cancel"), () => this.#select("")),
          removable && button(".small", gettext("Take it off the table"), remove),
        ),
      ];
    }
    const deployed = Object.values(this.draft.table.units).every((unit) => unit.pose);
    const tokens = tokenButtons(this.data, this.draft, (seat) => this.#askForToken(seat));
    if (this.data.round === 0 && deployed && tokens.some(Boolean))
      return h(".picker.tokens", tokens);
    if (!this.#wantsTerrain) {
      return [
        h("h2", gettext("Does the board match the photo?")),
        h("p.help", gettext("Tap any unit that has moved or lost trays. The others need nothing.")),
      ];
    }
    const choice = (/** @type {string} */ key) =>
      button(".small", reference.cards[key].name, () => this.#select("", key), {
        "data-card": key,
      });
    return h(
      ".picker.terrain-cards",
      { role: "group", "aria-label": gettext("Add terrain") },
      reference.terrain.map(choice),
    );
  }
}
