/**
 * What the server sends (frontend/tracing/views.py, runewars_core/engine/tabletop/tracing.py).
 *
 * @import {Command, GameReference, Point, Pose, Screen} from "../play/types.js"
 * @typedef {[number, number, number, number]} Mark Across and down the photo; x and y on the mat.
 * @typedef {{start: Point, end: Point, slop: number, directed?: boolean}} Stroke
 * @typedef {Screen & {pose: Pose, snap: string, inside: string, missing_tokens: number[],
 *   tokens_mark_units: boolean, asks_zone: boolean}} Shown The board's part of a screen.
 *
 * @typedef {object} Photo
 * @property {string} url
 * @property {number} width
 * @property {number} height
 * @property {Mark[]} marks Empty until it has been marked.
 * @property {string?} straight_url
 * @property {string} marks_url
 *
 * @typedef {object} Tracing
 * @property {string} game
 * @property {number} round
 * @property {string[]} names
 * @property {number} near
 * @property {GameReference} reference
 * @property {Shown} before The board just before this round's checkpoint.
 * @property {Record<string, {short_name: string, figures_by_trays: number[], look_at: Point[]}>} units
 * @property {Command[]} saved The changes of the checkpoint that is already there.
 * @property {boolean} open Whether this round can have a checkpoint.
 * @property {Photo?} photo
 * @property {Mark[]} earlier_marks
 * @property {Point[]} found_corners Where they seem to be in this photo; empty if that is not clear.
 * @property {{name: string, point: Point}[]} landmarks
 * @property {{deployment: string[][], objective: string[][]}} scenarios What is still to be named.
 * @property {string} preview_url
 * @property {string} save_url
 */

export {};
