/** The board and the control that is next. It is all that a control knows of the page. */

import { Board } from "../board/board.js";
import { byId, fill } from "../site/dom.js";
import { request } from "../site/http.js";
import { gettext } from "../site/i18n.js";
import { Framing } from "./framing.js";
import { unitSheet } from "./game-components.js";
import { showLog } from "./log.js";
import { aside, refusalNotice } from "./notices.js";
import { showScenario } from "./scenario.js";
import { showSurroundings } from "./status.js";
import { SyncedGame } from "./synced-game.js";

/** @import {Child} from "../site/dom.js" */
/** @import {Command, Control, GameReference, Point, Screen} from "./types.js" */

/**
 * @typedef {object} Panel What fills the panel. It is passed in, since it depends on the page.
 * @property {(page: PlayPage) => {name: string, purpose: string, make: () => Control}} nextControl
 * @property {(page: PlayPage, options: {select: string}) => Control} editor
 * @property {(page: PlayPage, control: string) => Child} context
 * @property {(page: PlayPage) => Child} queuedRequests
 * @property {(page: PlayPage) => void} showPace
 */

export class PlayPage extends SyncedGame {
  /** @type {Control?} */
  #control = null;
  /** What the control was made for: while this stays the same, it keeps what was entered. */
  #purpose = "";
  /** A control opened in place of the usual one. @type {{make: () => Control, lasting: boolean}?} */
  #opened = null;
  /** The control has been filled in part, and stays until it is sent. */
  begun = false;
  /** Someone who records with photos has offered to enter the scenario. */
  asksScenario = false;
  /** Making the panel inert drops the focus, which the next control should get back. */
  #wasByKeyboard = false;

  /**
   * @param {GameReference} reference
   * @param {Screen} screen
   * @param {Panel} panel
   */
  constructor(reference, screen, panel) {
    super(reference, screen);
    this.panel = panel;
    if (reference.mending) this.memory.set("depth", "activation");
    if (reference.depth && !this.memory.get("depth")) this.memory.set("depth", reference.depth);
    this.board = new Board(byId("board"), { seat: reference.near });
    this.board.sight = (unit) => request(`${reference.urls.sight}?unit=${unit}`);
    this.framing = new Framing(this.board, reference);
    this.board.onTap = (tap) => {
      if (!this.busy && this.#control?.onTap?.(tap)) return;
      const unit = this.ahead.screen.units[tap.unit];
      if (unit) aside(unit.name, unitSheet(reference, unit));
    };
    this.start();
  }

  /** @returns {string} */
  get depth() {
    return this.memory.get("depth") ?? "activation";
  }

  /** @param {string} depth */
  setDepth(depth) {
    this.memory.set("depth", depth);
    this.asksScenario = false;
    this.close();
  }

  /** @param {boolean} asks */
  askScenario(asks) {
    this.asksScenario = asks;
    this.redraw();
  }

  get showsPaths() {
    return this.reference.previews && !this.memory.get("no paths");
  }

  /** @param {Screen} before */
  shown(before) {
    const { screen } = this;
    const moved =
      before === screen || JSON.stringify(before.scene) !== JSON.stringify(screen.scene);
    if (moved) this.board.show(screen.scene, screen.action, { speed: this.atTable ? 2 : 1 });
    showLog(this);
    if (before.sequence !== screen.sequence && !this.#opened?.lasting) this.#opened = null;
    showScenario(byId("scenario"), this.reference, screen);
    byId("caveat").textContent = screen.scene.table.caveat;
    this.panel.showPace(this);
  }

  /** @param {{message: string, rule: string?}} failure */
  refused(failure) {
    fill(byId("refusal"), refusalNotice(this.reference, failure));
    byId("scroller").scrollTo(0, 0);
    this.#purpose = "";
  }

  render() {
    const { screen } = this;
    byId("panel").toggleAttribute("data-busy", this.busy);
    byId("control").inert = byId("actions").inert = byId("context").inert = this.busy;
    fill(byId("outbox"), this.panel.queuedRequests(this));
    showSurroundings(this);
    if (this.busy && this.#control) return;

    if (this.begun && this.#purpose) return;

    const next = this.panel.nextControl(this);
    const purpose = this.#opened
      ? `opened ${this.#opened.lasting && screen.sequence}`
      : next.purpose;
    byId("afterwards").hidden =
      !this.ahead.screen.result || Boolean(this.#opened || screen.mending);
    byId("panel").dataset.sequence = String(screen.sequence);
    if (purpose === this.#purpose) return;
    this.#purpose = purpose;
    this.#mount(this.#opened?.make ?? next.make, this.#opened ? "aside" : next.name);
  }

  /**
   * @param {() => Control} make
   * @param {string} name
   */
  #mount(make, name) {
    const { board, screen } = this;
    const byKeyboard = byId("panel").matches(":has(:focus-visible)") || this.#wasByKeyboard;
    this.#control?.leave?.();
    this.begun = false;
    board.setGhosts([]);
    board.setRegion(null);
    board.highlight([]);
    board.select(screen.decision?.unit || screen.active);
    board.onPress = () => null;
    this.retitle(screen.decision?.prompt ?? "");
    this.#control = make();
    if (this.#control.title) this.retitle(this.#control.title);
    fill(byId("context"), this.panel.context(this, name));
    fill(byId("control"), this.#control.body);
    fill(byId("actions"), this.#control.actions);
    Object.assign(byId("panel").dataset, { control: name, kind: screen.decision?.kind ?? "" });
    byId("scroller").scrollTo(0, 0);
    if (byKeyboard) byId("prompt").focus({ preventScroll: true });
    this.#wasByKeyboard = false;
  }

  /** @param {string} title */
  retitle(title) {
    byId("prompt").textContent = title;
  }

  /** Make the control afresh, as after a change of setting. */
  redraw() {
    this.#purpose = "";
    this.render();
  }

  /**
   * @param {() => Control} make
   * @param {{lasting?: boolean}} [options] A lasting one stays open while the game moves on.
   */
  open(make, { lasting = false } = {}) {
    this.#opened = { make, lasting };
    fill(byId("refusal"));
    this.redraw();
  }

  close() {
    this.#opened = null;
    this.redraw();
  }

  /** @param {string} [unit] */
  async adjust(unit) {
    if (this.stop !== null) await this.reopen(null);
    let first = unit ?? this.screen.active;
    this.open(
      () => {
        const control = this.panel.editor(this, { select: first });
        first = "";
        return control;
      },
      { lasting: true },
    );
  }

  /**
   * @param {string} label What to call it if it has to wait.
   * @param {Record<string, any>} entry
   */
  send(label, entry) {
    if (this.busy) return;
    this.framing.moveOn();
    this.#wasByKeyboard = byId("panel").matches(":has(:focus-visible)");
    this.#opened = null;
    this.#purpose = "";
    fill(byId("refusal"));
    this.queue({ label, entry });
  }

  /**
   * @param {string} label
   * @param {...Command} commands
   */
  command(label, ...commands) {
    this.send(label, { entry: "commands", commands });
  }

  /**
   * Answer the open decision, which accepts all that was proposed before it.
   * @param {Command} answer
   * @param {string} label
   */
  answer(answer, label) {
    const { decision, proposal } = this.screen;
    this.command(label, ...proposal.commands, { ...answer, decision: decision?.id });
  }

  skip() {
    this.answer({ command: "skip" }, gettext("Skip this"));
  }

  /**
   * Bring units and points into view, if they are not.
   * @param {string[]} units
   * @param {Point[]} [points]
   * @param {{closer?: boolean}} [options] Without `closer`, what is in view now stays in view.
   */
  lookAt(units, points = [], { closer = true } = {}) {
    this.framing.include(this.screen, units, points, closer);
  }
}
