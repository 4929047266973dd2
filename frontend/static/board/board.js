/**
 * The board: shows scenes, lets people look around and measure, and offers pages the means to ask
 * "which?" and "where?". It knows no rule. docs/maintainers/drawing.md describes its use.
 */

import { h, svg } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { Camera, prefersStillness } from "./camera.js";
import { ARROWS, Draggable } from "./draggable.js";
import { watchGestures } from "./gestures.js";
import { ghostElements } from "./ghosts.js";
import { iconButton } from "./icons.js";
import { firingArc, label, ruler } from "./measures.js";
import { bounds, distance, gapTo, localPoint, outlineOnTable } from "./scene.js";
import { Stage } from "./stage.js";

/**
 * @import { Drag } from "./gestures.js"
 * @import { DraggableOptions } from "./draggable.js"
 * @import { Action, Body, Ghost, Items, Point, Pose, Scene } from "./scene.js"
 * @typedef {{ point: Point, unit: string, tray: Point | null, terrain: string, marker: string,
 *   ghost: string }} Tap
 */

const NEAR_MISS = 14; // pixels

export class Board {
  /** @type {Scene | null} */ scene = null;
  /** @type {(tap: Tap) => void} */ onTap = () => {};
  /** @type {(point: Point, event: PointerEvent) => Drag | null} */ onPress = () => null;
  /** With the whole table in view: 1 for a swipe leftward. @type {(direction: number) => void} */
  onSwipe = () => {};
  /** The person panned or zoomed. */
  onLook = () => {};
  /** Finds a unit's lines of sight. @type {((unit: string) => Promise<Items>) | null} */
  sight = null;
  /** For the page's own drawing, in table millimetres. */
  overlay = svg("g", { class: "overlay" });
  selected = "";

  #stage = new Stage();
  #region = svg("path", { class: "region" });
  #arc = svg("g");
  #rings = svg("g");
  #ghostLayer = svg("g");
  #draggables = svg("g");
  #ruler = svg("g");
  #hint = h("p.board-hint");
  #tool = "";
  #measured = "";
  /** @type {Record<string, HTMLButtonElement>} */ #toolButtons;
  /** @type {Items} */ #marks = {};
  /** @type {Items} */ #sights = {};
  /** @type {Ghost[]} */ #ghosts = [];
  /** @type {Draggable[]} */ #held = [];
  /** @type {{ ids: string[], trays: { unit: string, tray: Point }[] }} */
  #lit = { ids: [], trays: [] };

  /**
   * @param {HTMLElement} element
   * @param {{ seat?: number | null, arrowsPan?: boolean, wheelNeedsControl?: boolean }} [options]
   *   `seat`'s edge is nearest. Without `arrowsPan`, the view moves by W, A, S and D alone.
   */
  constructor(element, { seat = 0, arrowsPan = true, wheelNeedsControl = false } = {}) {
    const {
      ground,
      zone,
      terrain,
      sign,
      trace,
      unit,
      marker,
      mark,
      label: labels,
    } = this.#stage.layers;
    const world = svg(
      "g",
      { class: "world" },
      ground,
      zone,
      terrain,
      sign,
      this.#region,
      this.#arc,
    );
    world.append(trace, unit, marker, this.#rings, mark, labels, this.#ghostLayer, this.overlay);
    world.append(this.#draggables, this.#ruler);
    const name = gettext(
      "The table. Plus and minus zoom, W, A, S and D pan, F flips, U picks a unit.",
    );
    this.frame = svg("svg", { class: "board-frame", tabindex: 0, role: "group" }, world);
    this.frame.setAttribute("aria-label", name);
    this.camera = new Camera(this.frame, world);
    this.camera.flipped = seat === 1;
    this.camera.onChange = () => {
      this.#stage.seenFrom(this.camera.view);
      for (const draggable of this.#held) draggable.set(draggable.pose);
      this.tools.classList.toggle("beside", this.camera.roomBeside);
    };
    this.#toolButtons = {
      ruler: iconButton("ruler", gettext("Ruler (R)"), () => this.useTool("ruler")),
      arc: iconButton("arc", gettext("Arcs and line of sight (V)"), () => this.useTool("arc")),
    };
    const zoomers = [
      iconButton("plus", gettext("Zoom in (+)"), () => this.#zoom(1.5)),
      iconButton("minus", gettext("Zoom out (−)"), () => this.#zoom(1 / 1.5)),
    ];
    for (const button of zoomers) button.classList.add("for-mouse");
    this.tools = h(".board-tools", ...zoomers);
    this.tools.append(
      iconButton("fit", gettext("Whole table (0)"), () => this.#zoom(0)),
      iconButton("flip", gettext("Flip the table (F)"), () => this.flip()),
      ...Object.values(this.#toolButtons),
    );
    this.#hint.setAttribute("role", "status");
    element.classList.add("board");
    element.replaceChildren(this.frame, this.tools, this.#hint);
    this.useTool("");
    const listener = {
      press: this.#press.bind(this),
      tap: (/** @type {Point} */ point) => this.#tap(this.hit(point)),
      swipe: (/** @type {number} */ direction) => this.onSwipe(direction),
      looked: () => this.onLook(),
    };
    watchGestures(this.frame, this.camera, listener, wheelNeedsControl);
    element.addEventListener("keydown", (event) => {
      if (arrowsPan || !ARROWS[event.key]) this.handleKey(event);
    });
  }

  /**
   * Resolves when any moves have been played, or a later scene has cut them short.
   * @param {Scene} scene
   * @param {Action | null} [action]
   * @param {{ speed?: number }} [options]
   */
  async show(scene, action = null, { speed = 1 } = {}) {
    this.#stage.settle();
    const before = this.scene;
    this.scene = scene;
    this.#marks = action?.marks ?? {};
    this.#sights = {};
    if (String(before?.table.area) !== String(scene.table.area)) {
      this.camera.area = scene.table.area;
      this.camera.measure();
    }
    if (before && action?.motions.length && !prefersStillness()) {
      // Losses and tokens follow the move, so the earlier units are the ones that travel.
      const traces = Object.entries(this.#marks).filter(([, item]) => item.kind === "trace");
      this.#stage.draw({ ...before.items, ...Object.fromEntries(traces) });
      this.#rings.replaceChildren();
      this.#arc.replaceChildren();
      if (!(await this.#stage.animate(action.motions, speed)) || this.scene !== scene) return;
    }
    this.#draw();
    this.#drawRings();
    this.#drawArc();
  }

  #draw() {
    this.#stage.draw({ ...this.scene?.items, ...this.#marks, ...this.#sights });
    this.#stage.layers.label.classList.toggle("faint", Object.keys(this.#sights).length > 0);
  }

  /**
   * Ring what may be tapped.
   * @param {string[]} ids
   * @param {{ unit: string, tray: Point }[]} [trays]
   */
  highlight(ids, trays = []) {
    this.#lit = { ids, trays };
    this.#drawRings();
  }

  /** @param {string} id */
  select(id) {
    this.selected = id;
    this.#drawRings();
  }

  #drawRings() {
    /** @param {string} id @param {string} kind @param {Point[]} [outline] */
    const ring = (id, kind, outline) => {
      const item = this.scene?.items[id];
      if (!item) return [];
      const points = outlineOnTable({ pose: item.pose, outline: outline ?? item.outline });
      return [svg("polygon", { class: kind, points: points.join(" ") })];
    };
    this.#rings.replaceChildren(
      ...this.#lit.ids.flatMap((id) => ring(id, "lit")),
      ...this.#lit.trays.flatMap(({ unit, tray }) => ring(unit, "lit", this.#tray(unit, tray))),
      ...ring(this.selected, "selected"),
    );
  }

  /** A tray's corners, in its unit's own coordinates. @param {string} unit @param {Point} cell */
  #tray(unit, [file, rank]) {
    const size = this.scene?.table.tray ?? 0;
    const left = bounds(this.#outline({ unit })).left + file * size;
    const corners = [0, 1, 1, 0].map((x, i) => [left + x * size, -(rank + (i >> 1)) * size]);
    return /** @type {Point[]} */ (corners);
  }

  /** @param {Body} body */
  #outline({ unit = "", outline }) {
    return outline ?? this.scene?.items[unit]?.outline ?? [];
  }

  /** Outlines where something could end up. @param {Ghost[]} ghosts */
  setGhosts(ghosts) {
    this.#ghosts = ghosts;
    const outlined = ghosts.map((ghost) => ({ ...ghost, outline: this.#outline(ghost) }));
    this.#ghostLayer.replaceChildren(...ghostElements(outlined));
  }

  /** Shade where a thing may go. @param {Point[][][] | null} polygons each with its holes */
  setRegion(polygons) {
    const rings = (polygons ?? []).flat();
    this.#region.setAttribute("d", rings.map((ring) => `M${ring.join(" ")}z`).join(""));
  }

  /** @param {Body & DraggableOptions} options */
  draggable(options) {
    const art = this.scene?.items[options.unit ?? ""]?.art ?? [];
    const body = { outline: this.#outline(options), art, facing: Boolean(options.unit) };
    const draggable = new Draggable(this.camera, body, options);
    this.#held = [...this.#held.filter((held) => held.node.isConnected), draggable];
    this.#draggables.append(draggable.node);
    return draggable;
  }

  /** Upright words, to add to the overlay. @param {Point} point @param {string} text */
  label(point, text) {
    return label(point, text);
  }

  /** @param {number} clientX @param {number} clientY */
  toTable(clientX, clientY) {
    return this.camera.toTable(clientX, clientY);
  }

  /**
   * @param {(Point | string)[]} things points, or the ids of items
   * @param {{ onlyIfHidden?: boolean, nearest?: number }} [options] `nearest`: pixels a millimetre
   */
  focus(things, { onlyIfHidden = false, nearest = 0.75 } = {}) {
    const points = things.flatMap((thing) => {
      if (typeof thing !== "string") return [thing];
      const item = this.scene?.items[thing];
      return item ? outlineOnTable(item) : [];
    });
    if (!points.length || (onlyIfHidden && this.camera.shows(points))) return;
    this.camera.frameOn(points, onlyIfHidden ? this.camera.scale : nearest);
  }

  fit() {
    this.camera.glideTo(this.camera.centre, 1);
  }

  flip() {
    this.camera.flipped = !this.camera.flipped;
    this.camera.apply();
  }

  /** A line along the bottom of the board; empty for none. @param {string} text */
  say(text) {
    this.#hint.textContent = text;
  }

  /** @param {number} factor */
  #zoom(factor) {
    this.camera.zoomBy(factor);
    this.onLook();
  }

  /** Take up the "ruler" or the "arc", or put down the one in hand. @param {string} tool */
  useTool(tool) {
    this.#tool = tool === this.#tool ? "" : tool;
    for (const [name, button] of Object.entries(this.#toolButtons)) {
      button.setAttribute("aria-pressed", String(name === this.#tool));
    }
    const hints = {
      ruler: gettext("Drag across the table to measure."),
      arc: gettext("Tap a unit to see its arc."),
    };
    const hint = Reflect.get(hints, this.#tool);
    this.#hint.textContent = hint ? `${hint} ${this.scene?.table.caveat.split("*")[0] ?? ""}` : "";
    this.#ruler.replaceChildren();
    this.#measured = this.selected || this.scene?.status.active || "";
    this.#drawArc();
  }

  async #drawArc() {
    const [scene, id] = [this.scene, this.#tool === "arc" ? this.#measured : ""];
    const unit = scene?.items[id];
    this.#arc.replaceChildren(...(scene && unit ? [firingArc(scene.table, unit)] : []));
    if (Object.keys(this.#sights).length) {
      this.#sights = {};
      this.#draw();
    }
    if (!unit || !this.sight) return;
    const sights = await this.sight(id).catch(() => ({}));
    if (this.scene !== scene || this.#tool !== "arc" || this.#measured !== id) return;
    this.#sights = sights;
    this.#draw();
  }

  /** @param {Point} point @param {PointerEvent} event @returns {Drag | null} */
  #press(point, event) {
    const table = this.scene?.table;
    if (this.#tool === "ruler" && table) {
      this.#ruler.replaceChildren();
      return { move: (to) => this.#ruler.replaceChildren(ruler(table, point, to)), end() {} };
    }
    for (const draggable of this.#held) {
      const drag = draggable.node.isConnected && draggable.press(point);
      if (drag) return drag;
    }
    return this.onPress(point, event);
  }

  /** What is at a point, allowing for a finger's width. @param {Point} point @returns {Tap} */
  hit(point) {
    const reach = NEAR_MISS / this.camera.scale;
    /** @param {[string, { pose: Pose, outline?: Point[] }][]} things */
    const nearest = (things) => {
      const ranked = things.flatMap(([id, { pose, outline }]) => {
        if (!outline?.length) return [];
        const own = localPoint(pose, point);
        const gap = gapTo(outline, own);
        return gap > reach ? [] : [{ id, rank: gap * 1e4 + distance(own, bounds(outline).centre) }];
      });
      return ranked.sort((a, b) => a.rank - b.rank)[0]?.id ?? "";
    };
    const items = Object.entries(this.scene?.items ?? {});
    const of = (/** @type {string} */ kind) => nearest(items.filter(([, i]) => i.kind === kind));
    const unit = of("unit");
    const item = this.scene?.items[unit];
    const cells = item?.trays ?? [];
    const tray = item
      ? nearest(cells.map((c, i) => [String(i), { ...item, outline: this.#tray(unit, c) }]))
      : "";
    return {
      point,
      unit,
      tray: tray ? cells[Number(tray)] : null,
      terrain: of("terrain"),
      marker: of("marker"),
      ghost: nearest(this.#ghosts.map((g) => [g.id, { pose: g.pose, outline: this.#outline(g) }])),
    };
  }

  /** @param {Tap} tap */
  #tap(tap) {
    if (this.#tool !== "arc") return this.onTap(tap);
    this.#measured = tap.unit;
    if (tap.unit) this.say(""); // on a phone the hint covers the nearest army
    this.#drawArc();
  }

  /** Pick the next unit, as if by a tap, and name it for a screen reader. */
  #nextUnit() {
    const units = Object.entries(this.scene?.items ?? {}).filter(([, i]) => i.kind === "unit");
    const current = this.#tool === "arc" ? this.#measured : this.selected;
    const next = units[(units.findIndex(([id]) => id === current) + 1) % units.length];
    if (!next) return;
    const [id, item] = next;
    this.select(id);
    this.#tap({ ...this.hit(bounds(outlineOnTable(item)).centre), unit: id, ghost: "" });
    this.focus([id], { onlyIfHidden: true });
    this.#hint.textContent = item.title ?? "";
  }

  /** A page may pass on keys pressed elsewhere. @param {KeyboardEvent} event */
  handleKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const key = event.key.toLowerCase();
    const { ArrowUp: w, ArrowLeft: a, ArrowDown: s, ArrowRight: d } = ARROWS;
    const way = ARROWS[event.key] ?? { w, a, s, d }[key];
    const pan = () => {
      this.camera.pan(-60 * way[0], -60 * way[1]);
      this.onLook();
    };
    const act = way
      ? pan
      : {
          "+": () => this.#zoom(1.3),
          "=": () => this.#zoom(1.3),
          "-": () => this.#zoom(1 / 1.3),
          0: () => this.#zoom(0),
          f: () => this.flip(),
          r: () => this.useTool("ruler"),
          v: () => this.useTool("arc"),
          u: () => this.#nextUnit(),
        }[key];
    if (!act) return;
    event.preventDefault();
    act();
  }
}
