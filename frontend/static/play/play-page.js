/** Keeps the page in step with the game, and is all that a control knows of the page. */

import { Board } from "../board/board.js";
import { narrationElement } from "../board/narration.js";
import { pointAt } from "../board/scene.js";
import { showStatus } from "../board/scoreboard.js";
import { button, byId, fill, h } from "../site/dom.js";
import { RequestFailed, request } from "../site/http.js";
import { gettext } from "../site/i18n.js";
import { reportLostConnection, subscribe } from "../site/live.js";
import { Outbox } from "../site/outbox.js";
import { Store } from "../site/storage.js";
import { forecast } from "./forecast.js";
import { unitSheet } from "./game-components.js";
import { around, middleOf } from "./poses.js";
import { showScenario } from "./scenario.js";

/** @import {Child} from "../site/dom.js" */
/** @import {Command, Control, GameReference, Point, Screen} from "./types.js" */

/**
 * @typedef {object} Write
 * @property {string} label What the page calls it while it waits.
 * @property {Record<string, any>} entry See replays/services/play_requests.py.
 */

/**
 * @typedef {object} Panel What fills the panel. It is passed in, since it depends on the page.
 * @property {(page: PlayPage) => {name: string, purpose: string, make: () => Control}} nextControl
 * @property {(page: PlayPage, options: {select: string}) => Control} editor
 * @property {(page: PlayPage, control: string) => Child} context
 * @property {(page: PlayPage) => Child} queuedRequests
 * @property {(page: PlayPage) => void} watchForAbandonment
 */

const READABLE = 0.33; // pixels a millimetre

export class PlayPage {
  /** The step of the proposal that the recorder has reopened. @type {number?} */
  stop = null;
  /** The same, once its question has arrived. @type {number?} */
  shownStop = null;
  /** @type {string[]} */
  picked = [];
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
  #ownView = false;
  #asked = 0;
  #shown = 0;
  #missedNews = false;

  /**
   * @param {GameReference} reference
   * @param {Screen} screen
   * @param {Panel} panel
   */
  constructor(reference, screen, panel) {
    this.panel = panel;
    this.reference = reference;
    this.screen = screen;
    this.memory = reference.mending
      ? new Store(`mend ${reference.mending} `, "sessionStorage")
      : new Store(`play ${reference.game} ${reference.seat} `);
    if (reference.mending) this.memory.set("depth", "activation");
    if (reference.depth && !this.memory.get("depth")) this.memory.set("depth", reference.depth);
    this.board = new Board(byId("board"), { seat: reference.near });
    this.board.sight = (unit) => request(`${reference.urls.sight}?unit=${unit}`);
    this.board.onLook = () => (this.#ownView = true);
    this.board.onTap = (tap) => {
      if (!this.#busy && this.#control?.onTap?.(tap)) return;
      const unit = this.ahead.screen.units[tap.unit];
      if (unit) this.aside(unit.name, unitSheet(reference, unit));
    };
    /** @type {Outbox<Write>} */
    this.outbox = new Outbox(this.memory, {
      deliver: (item) => this.#deliver(item),
      refused: (failure, { key }) => {
        if (this.outbox.items.some(({ entry }) => entry.sent_with === key)) return true;
        // This request has certainly not arrived, so the next screen is one to build on.
        this.memory.set("known", null);
        this.#missedNews = true;
        if (this.outbox.behind) return false;
        fill(byId("refusal"), this.refusalNotice(failure));
        byId("scroller").scrollTo(0, 0);
        this.#purpose = "";
        return true;
      },
      changed: () => {
        if (!this.outbox.items.length) this.memory.set("known", null);
        this.render();
        if (this.#missedNews && !this.#busy) this.refresh().catch(reportLostConnection);
      },
    });
    this.#show(screen);
    this.render();
    this.outbox.flush();
    // The news may be that this very amendment was saved. If it no longer fits, saving says so.
    subscribe(reference.channel, () =>
      reference.mending ? this.refresh().catch(() => {}) : this.refresh(),
    );
    // What waits is safe on this device, but only this page sends it, and it needs the server to load.
    addEventListener("beforeunload", (event) => {
      const cutOff = document.documentElement.hasAttribute("data-stale") && !this.screen.result;
      if (this.outbox.behind || (cutOff && reference.seat !== null)) event.preventDefault();
    });
    // A delayed spectator's news falls due with no message.
    if (reference.delay) setInterval(() => this.refresh().catch(() => {}), 4000);
  }

  get atTable() {
    return this.screen.mode === "table";
  }

  get recording() {
    return this.atTable && this.reference.seat !== null;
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

  /** The game as the queued requests will leave it. */
  get ahead() {
    const foreseen = this.recording && !this.reference.mending;
    const waiting = foreseen ? this.outbox.items.filter((item) => !item.refusal) : [];
    // A later screen may hold the first of them already, if only its answer was lost.
    const known = waiting.length ? this.memory.get("known") : null;
    return forecast({ ...this.screen, ...known }, waiting);
  }

  /** @param {Screen} screen Holds none of the requests that wait, or are about to. */
  #remember({ scene, action, log, proposal, ...known }) {
    if (this.recording) this.memory.set("known", known);
  }

  /** A request is on its way, and the next question depends on it. */
  get #busy() {
    const goesOnAlone = this.recording && this.outbox.behind && !this.reference.mending;
    return this.outbox.items.length > 0 && !goesOnAlone;
  }

  get #since() {
    return this.screen.sequence + this.screen.proposal.commands.length;
  }

  async refresh() {
    this.#missedNews = this.#busy;
    if (this.#missedNews) return;
    const [number, stop] = [++this.#asked, this.stop];
    const screen = await request(
      `${this.reference.urls.screen}?since=${this.#since}&stop=${this.stop ?? ""}`,
    );
    if (stop !== this.stop || number < this.#shown || screen.sequence < this.screen.sequence)
      return;
    this.#shown = number;
    this.shownStop = stop;
    if (this.stop !== null && screen.sequence !== this.screen.sequence) return this.reopen(null);
    this.#show(screen);
    this.render();
  }

  /**
   * Ask one step of the proposal in full; null returns to the whole proposal.
   * @param {number?} step
   * @param {string[]} [picked] Options that the recorder has already tapped.
   * @returns {Promise<void>}
   */
  async reopen(step, picked = []) {
    this.stop = step;
    this.picked = picked;
    await this.refresh().catch(reportLostConnection);
  }

  /** @param {Write & import("../site/outbox.js").Progress} item */
  async #deliver({ key, entry, delayed }) {
    // An order that has waited need not be refused just because another phone has moved on.
    const [{ command = "", unit = "", order = null } = {}] = entry.commands ?? [];
    const late = delayed && command === "reveal";
    const { seat = "", ...body } = late ? { entry: "reveal", unit, order, seat: "" } : entry;
    const url = `${this.reference.urls.entries}?since=${this.#since}&seat=${seat}`;
    const screen = await request(url, { body, key });
    // A request that changed nothing leaves nothing to take back.
    const changed = screen.sequence > (this.memory.get("known") ?? this.screen).sequence;
    this.#remember({ ...screen, arrived: changed ? key : "" });
    this.#shown = ++this.#asked;
    this.stop = this.shownStop = null;
    if (screen.sequence >= this.screen.sequence || screen.mending) this.#show(screen);
  }

  /** @param {Screen} screen */
  #show(screen) {
    const before = this.screen;
    this.screen = screen;
    const moved =
      before === screen || JSON.stringify(before.scene) !== JSON.stringify(screen.scene);
    if (moved) this.board.show(screen.scene, screen.action, { speed: this.atTable ? 2 : 1 });
    fill(
      byId("log"),
      screen.log.map((group) => this.#logGroup(group)),
    );
    if (before.sequence !== screen.sequence && !this.#opened?.lasting) this.#opened = null;
    showScenario(byId("scenario"), this.reference, screen);
    byId("caveat").textContent = screen.scene.table.caveat;
    this.panel.watchForAbandonment(this);
    const yours = !this.atTable && screen.decision && !screen.decision.answered;
    document.title = `${yours ? "● " : ""}${document.title.replace("● ", "")}`;
  }

  /** At a table, a tap on anything recorded leads to mending it. @param {Screen["log"][0]} group */
  #logGroup({ at, lines }) {
    const told = lines.map(narrationElement);
    const { judge, mending, urls } = this.reference;
    if (!(this.recording || (this.atTable && judge)) || mending) return h("div", told);
    const link = { href: `${urls.history}?at=${at}#tapped` };
    return h("div", h("a", link, h("span", told), h("span.mend", gettext("Mend"))));
  }

  render() {
    const { screen, outbox } = this;
    byId("panel").toggleAttribute("data-busy", this.#busy);
    byId("control").inert = byId("actions").inert = byId("context").inert = this.#busy;
    fill(byId("outbox"), this.panel.queuedRequests(this));
    byId("invite")?.toggleAttribute("hidden", !screen.invite);
    if (!screen.invite) byId("invitation")?.remove();
    const { screen: ahead, undo, over } = this.ahead;
    const status = { ...screen.scene.status };
    if (outbox.behind && ahead.round !== screen.round && !over) {
      const heading = gettext("Round %(round)s", { round: ahead.round });
      Object.assign(status, { heading, detail: "", first_player: ahead.first_player });
    }
    showStatus(byId("status"), status, screen.names);
    const undoable = this.recording
      ? undo || (outbox.behind && outbox.items[0].refusal)
      : screen.can_undo;
    byId("undo")?.toggleAttribute("disabled", this.#busy || !(screen.mending?.begun ?? undoable));
    byId("adjust")?.toggleAttribute("disabled", this.#busy || Boolean(ahead.result));
    if (this.#busy && this.#control) return;

    if (this.begun && this.#purpose) return;

    const next = this.panel.nextControl(this);
    const purpose = this.#opened
      ? `opened ${this.#opened.lasting && screen.sequence}`
      : next.purpose;
    byId("afterwards").hidden = !ahead.result || Boolean(this.#opened || screen.mending);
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

  /** Making the panel inert drops the focus, which the next control should get back. */
  #wasByKeyboard = false;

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
    if (this.#busy) return;
    this.#ownView &&= this.board.camera.zoom > 1;
    this.#wasByKeyboard = byId("panel").matches(":has(:focus-visible)");
    this.#opened = null;
    this.#purpose = "";
    fill(byId("refusal"));
    if (!this.outbox.items.length) this.#remember(this.screen);
    this.outbox.add({ label, entry });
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
   * @param {Record<string, any>} question See engine/tabletop/previews.py.
   * @returns {Promise<any>} null without a connection: a preview is never needed to go on.
   */
  async preview(question) {
    try {
      return await request(this.reference.urls.preview, { body: question });
    } catch (failure) {
      if (failure instanceof RequestFailed) return null;
      throw failure;
    }
  }

  /**
   * Bring units and points into view, if they are not.
   * @param {string[]} units
   * @param {Point[]} [points]
   * @param {{closer?: boolean}} [options] Without `closer`, what is in view now stays in view.
   */
  lookAt(units, points = [], { closer = true } = {}) {
    const reach = 1.8 * this.reference.tray;
    const spots = units.flatMap((id) => {
      const pose = this.screen.poses[id];
      return pose
        ? around(pointAt(pose, middleOf(this.screen.units[id], this.reference.tray)), reach)
        : [];
    });
    const [width, depth] = this.reference.area;
    /** @type {Point[]} */
    const onTable = [...spots, ...points].map(([x, y]) => [
      Math.min(width, Math.max(0, x)),
      Math.min(depth, Math.max(0, y)),
    ]);
    // On a phone the whole table is too small to play on, unless that is the player's own choice.
    const tooFar = closer && this.board.camera.scale < READABLE && !this.#ownView;
    if (onTable.length) this.board.focus(onTable, { onlyIfHidden: !tooFar, nearest: 0.5 });
  }

  /**
   * @param {{message: string, rule: string?}} refusal
   * @param {string} [tone]
   */
  refusalNotice({ message, rule }, tone = "error") {
    const href = `${this.reference.urls.rules}#${rule}`;
    const link =
      rule && h("a.nowrap", { href, target: "_blank" }, gettext("Rule %(rule)s", { rule }));
    return h(`p.notice.${tone}`, message, " ", link);
  }

  /**
   * @param {string} title
   * @param {Child} body
   */
  aside(title, body) {
    byId("aside-title").textContent = title;
    fill(byId("aside-body"), body);
    /** @type {HTMLDialogElement} */ (byId("aside")).showModal();
  }

  /**
   * @param {string} question
   * @param {string} label
   * @param {() => void} then
   */
  confirm(question, label, then) {
    const agree = button(".danger", label, then, { "data-close": true });
    const cancel = h("button.button", { type: "button", "data-close": true }, gettext("Cancel"));
    this.aside(label, [h("p", question), h(".cluster", agree, cancel)]);
  }
}
