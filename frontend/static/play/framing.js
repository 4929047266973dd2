/** Choosing the part of the table that the board shows. */

import { pointAt } from "../board/scene.js";
import { around, middleOf } from "./poses.js";

/** @import {Board} from "../board/board.js" */
/** @import {GameReference, Point, Screen} from "./types.js" */

const READABLE = 0.33; // pixels a millimetre

export class Framing {
  /** The player has panned or zoomed for themselves. */
  #ownView = false;

  /**
   * @param {Board} board
   * @param {GameReference} reference
   */
  constructor(board, reference) {
    this.board = board;
    this.reference = reference;
    board.onLook = () => (this.#ownView = true);
  }

  /** A view of the whole table was for the question just answered. */
  moveOn() {
    this.#ownView &&= this.board.camera.zoom > 1;
  }

  /**
   * @param {Screen} screen
   * @param {string[]} units
   * @param {Point[]} points
   * @param {boolean} closer Without it, what is in view now stays in view.
   */
  include(screen, units, points, closer) {
    const reach = 1.8 * this.reference.tray;
    const spots = units.flatMap((id) => {
      const pose = screen.poses[id];
      return pose
        ? around(pointAt(pose, middleOf(screen.units[id], this.reference.tray)), reach)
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
}
