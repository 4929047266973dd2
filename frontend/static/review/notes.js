/** Comments, arrows and circles pinned to a moment: reading, writing and drawing them. */

import { distance, RADIANS } from "../board/scene.js";
import { stand } from "../board/transforms.js";
import { button, h, svg } from "../site/dom.js";
import { newKey, request } from "../site/http.js";
import { gettext } from "../site/i18n.js";
import { toast } from "../site/toast.js";
import { jump, part } from "./panels.js";

/**
 * @import { Point } from "../board/scene.js"
 * @import { Player } from "./player.js"
 * @typedef {{ shape: string, points: Point[] }} Mark
 * @typedef {{ id: number, sequence: number, author: string, mine: boolean, text: string,
 *   marks: Mark[], public: boolean, concealed: boolean, hidden: boolean }} Note
 */

const TAPPED_RADIUS = 60; // millimetres

/** @param {Mark} mark */
function markElement({ shape, points: [from, to] }) {
  const length = to ? distance(from, to) : 0;
  if (shape === "circle" || !to) {
    return svg("circle", { class: "drawn", cx: from[0], cy: from[1], r: length || TAPPED_RADIUS });
  }
  const d = `M0 0V${length}M-16 ${length - 26}L0 ${length}L16 ${length - 26}`;
  const arrow = svg("path", { class: "drawn", d });
  stand(arrow, [...from, Math.atan2(to[1] - from[1], to[0] - from[0]) / RADIANS]);
  return arrow;
}

export class Notes {
  /** @type {Note[]} */ all = [];
  /** Concealed notes that the reader has asked to see. @type {Set<number>} */
  revealed = new Set();
  /** @type {Mark[]} */ draft = [];
  /** @type {Note | null} */ editing = null;
  tool = "";
  key = newKey();

  /** @param {Player} player @param {string} url @param {{ manages: boolean, embedded: boolean }} page */
  constructor(player, url, { manages, embedded }) {
    this.embedded = embedded;
    this.player = player;
    this.url = url;
    this.manages = manages;
    this.layer = player.board.overlay.appendChild(svg("g"));
    this.hideAll = /** @type {HTMLInputElement | null} */ (part("hide-notes"));
    this.hideAll?.addEventListener("change", () => this.#changed());
    this.form = /** @type {HTMLFormElement | null} */ (part("note-form"));
    if (this.form) this.#watchForm(this.form);
    player.on("seek", () => this.#showPinned());
  }

  /** @param {Record<string, string>} [headers] */
  async refresh(headers) {
    this.show((await request(this.url, { headers })).notes);
  }

  /** @param {Note[]} notes */
  show(notes) {
    this.all = notes.filter((note) => !this.embedded || (note.public && !note.hidden));
    this.all.sort((a, b) => a.sequence - b.sequence);
    for (const note of this.all) note.sequence = Math.max(1, note.sequence);
    this.#changed();
  }

  get #visible() {
    return this.hideAll?.checked ? [] : this.all;
  }

  #changed() {
    this.player.noted = new Set(this.#visible.map((note) => note.sequence));
    this.player.announce("notes");
    const rows = this.#visible.map((note) => this.#card(note, true));
    const none = h("p.muted", this.all.length ? "" : gettext("No notes yet."));
    part("note-list")?.replaceChildren(...(rows.length ? rows : [none]));
    this.#showPinned();
  }

  /** @param {Note} note */
  #isOpen(note) {
    return !note.concealed || this.revealed.has(note.id);
  }

  #showPinned() {
    const here = this.#visible.filter((note) => note.sequence === this.player.at);
    part("pinned").replaceChildren(...here.map((note) => this.#card(note, false)));
    const shown = here.filter((note) => this.#isOpen(note) && note.id !== this.editing?.id);
    const marks = [...shown.flatMap((note) => note.marks), ...this.draft];
    this.layer.replaceChildren(...marks.map(markElement));
  }

  /** @param {Note} note @param {boolean} listed with its place and its actions */
  #card(note, listed) {
    const small = (/** @type {string} */ text, /** @type {() => unknown} */ action) =>
      button(".small", text, action);
    const labels = [
      !note.public && gettext("Private"),
      note.hidden && gettext("Hidden from others"),
    ].flatMap((label) => (label ? [" ", h("span.badge", label)] : []));
    const by = h("span.small", h("bdi", note.author), ...labels);
    const heading = this.player.film.moment(note.sequence)?.scene.status.heading ?? "";
    const reveal = () => {
      this.revealed.add(note.id);
      this.#changed();
    };
    const card = h(
      ".note",
      listed ? jump(this.player, note.sequence, h("b", `${heading} · `), by) : by,
      this.#isOpen(note) ? h("p", note.text) : small(gettext("Show the note"), reveal),
    );
    const url = `${this.url}${note.id}/`;
    const remove = () =>
      confirm(gettext("Delete this note?")) && this.#send(url, { method: "DELETE" });
    const hide = () => this.#send(url, { method: "PATCH", body: { hidden: !note.hidden } });
    const actions = h(".cluster");
    if (note.mine) {
      actions.append(small(gettext("Edit"), () => this.#edit(note)));
      actions.append(small(gettext("Delete"), remove));
    } else if (this.manages) {
      actions.append(
        small(note.hidden ? gettext("Show to others") : gettext("Hide from others"), hide),
      );
    }
    if (listed && actions.childElementCount) card.append(actions);
    return card;
  }

  /** @param {string} url @param {Parameters<typeof request>[1]} options */
  async #send(url, options) {
    try {
      await request(url, options);
    } catch (error) {
      toast(/** @type {Error} */ (error).message, "error");
      return false;
    }
    await this.refresh().catch(() => {});
    return true;
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement} */ (this.form?.elements.namedItem(name));
  }

  /** @param {Note | null} note */
  #edit(note) {
    this.editing = note;
    this.draft = [...(note?.marks ?? [])];
    this.key = newKey();
    this.#field("text").value = note?.text ?? "";
    this.#field("public").checked = note?.public ?? false;
    this.#field("concealed").checked = note?.concealed ?? false;
    this.#useTool("");
    if (note) {
      this.player.seek(note.sequence);
      this.#field("text").focus();
    }
    this.#showPinned();
  }

  /** @param {string} tool */
  #useTool(tool) {
    this.tool = tool === this.tool ? "" : tool;
    for (const element of this.form?.querySelectorAll("[data-tool]") ?? []) {
      element.ariaPressed = String(element.getAttribute("data-tool") === this.tool);
    }
    this.player.board.say(this.tool ? gettext("Drag on the table to draw.") : "");
  }

  /** @param {HTMLFormElement} form */
  #watchForm(form) {
    form.addEventListener("focusin", () => this.player.pause());
    // A changed note is a new write; an unchanged one, sent again, is a retry.
    form.addEventListener("input", () => {
      this.key = newKey();
    });
    for (const element of form.querySelectorAll("[data-tool]")) {
      element.addEventListener("click", () =>
        this.#useTool(element.getAttribute("data-tool") ?? ""),
      );
    }
    part("erase").addEventListener("click", () => {
      this.draft.pop();
      this.#showPinned();
    });
    part("cancel-note").addEventListener("click", () => this.#edit(null));
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const body = {
        sequence: this.player.at,
        text: this.#field("text").value,
        marks: this.draft,
        public: this.#field("public").checked,
        concealed: this.#field("concealed").checked,
      };
      const [url, method] = this.editing
        ? [`${this.url}${this.editing.id}/`, "PATCH"]
        : [this.url, "POST"];
      if (await this.#send(url, { method, body, key: this.key })) {
        this.#edit(null);
        toast(gettext("Note saved."), "success");
      }
    });
    this.player.board.onPress = (from) => {
      if (!this.tool || part("notes").hidden) return null;
      const earlier = this.draft;
      const draw = (/** @type {Point} */ to) => {
        const points = distance(from, to) > 15 ? [from, to] : [from];
        const mark = { shape: points.length > 1 ? this.tool : "circle", points };
        this.draft = [...earlier, mark];
        this.#showPinned();
      };
      return { move: draw, end: draw };
    };
  }
}
