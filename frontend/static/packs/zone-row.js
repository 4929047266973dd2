/** One zone's row of fields, read and written as a box. */

import { control, readNumber, writeNumber } from "./numbers.js";

/**
 * Range segments, from the near left corner of the player whose zone it is.
 * @typedef {{left: number, near: number, right: number, far: number}} Box
 */

const SAME = 0.02;

export class ZoneRow {
  /** @param {HTMLElement} element @param {HTMLFormElement} form @param {number} length Of the mat. */
  constructor(element, form, length) {
    this.element = element;
    this.colour = element.dataset.colour ?? "";
    this.length = length;
    const field = (/** @type {string} */ name) => control(form, `${element.dataset.zone}-${name}`);
    this.anchor = field("anchor");
    this.numbers = ["offset", "width", "gap", "depth"].map(field);
  }

  get blank() {
    return this.numbers.every((input) => !input.value.trim());
  }

  /** Null until enough is typed. @returns {Box?} */
  get box() {
    const [offset, typedWidth, gap, depth] = this.numbers.map((f) => readNumber(f.value) || 0);
    const anchor = this.anchor.value;
    const width = anchor === "ends" ? this.length - 2 * offset : typedWidth;
    const spare = this.length - width;
    const left = { right: spare - offset, centre: spare / 2 }[anchor] ?? offset;
    return width > 0 && depth > 0
      ? { left, near: gap, right: left + width, far: gap + depth }
      : null;
  }

  /** In the terms that a card would use, which still hold once the ruler is measured. */
  set box(box) {
    let numbers = ["", "", "", ""];
    if (box) {
      const [width, spare] = [box.right - box.left, this.length - box.right];
      const even = Math.abs(box.left - spare) < SAME;
      const roundWidth = Math.abs(2 * width - Math.round(2 * width)) < SAME;
      const sideways = box.left <= spare ? "left" : "right";
      this.anchor.value = even ? (roundWidth ? "centre" : "ends") : sideways;
      // Rounded down, so that a zone drawn to an edge never passes it.
      numbers = [Math.min(box.left, spare), width, box.near, box.far - box.near].map((number) =>
        writeNumber(Math.floor(100 * number + 1e-6) / 100, 2),
      );
    }
    for (const [index, input] of this.numbers.entries()) input.value = numbers[index];
    this.showFields();
  }

  /** A centred zone has no distance, and one between the two ends no width. */
  showFields() {
    const unused = { centre: 0, ends: 1 }[this.anchor.value];
    for (const [index, input] of this.numbers.entries()) {
      /** @type {HTMLElement} */ (input.closest(".field")).hidden = index === unused;
    }
  }
}
