/** The measuring form: its unit, a warning as a value is typed, and filling it from a photo. */

import { byId } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { control, readNumber, writeNumber } from "./numbers.js";
import { PhotoMeasuring } from "./photo-measuring.js";

const INCH = 25.4;

const form = /** @type {HTMLFormElement} */ (byId("measures"));
const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("input[data-now]")]);
const inInches = () => control(form, "unit").value === "in";
const isAngle = (/** @type {HTMLInputElement} */ input) => input.name.endsWith("angle");
const scaleOf = (/** @type {HTMLInputElement} */ input) =>
  inInches() && !isAngle(input) ? INCH : 1;
/** The values that nobody typed, which follow the unit. @type {Map<HTMLInputElement, number>} */
const known = new Map();

/** @param {HTMLInputElement} input @param {number} value In millimetres or degrees. */
function written(input, value) {
  return writeNumber(value / scaleOf(input), scaleOf(input) === 1 ? 1 : 3);
}

/** @param {HTMLInputElement} input */
function check(input) {
  const [least, most] = [Number(input.dataset.least), Number(input.dataset.most)];
  const value = readNumber(input.value) * scaleOf(input);
  const field = input.closest(".reading");
  const warning = field?.querySelector(".unlikely");
  if (!field || !warning) return;
  const range = { least: written(input, least), most: written(input, most) };
  const odd = value < least || value > most;
  warning.textContent = odd ? gettext("Unlikely: %(least)s to %(most)s is expected.", range) : "";
}

function showUnit() {
  for (const input of fields) {
    const [value, now] = [known.get(input), Number(input.dataset.now)];
    if (value !== undefined) input.value = written(input, value);
    input.placeholder = now ? gettext("now %(value)s", { value: written(input, now) }) : "";
    const unit = input.closest(".reading")?.querySelector(".reading-unit");
    if (unit && !isAngle(input)) unit.textContent = inInches() ? gettext("inches") : "mm";
  }
}

for (const input of fields) {
  if (input.dataset.known !== undefined) known.set(input, Number(input.dataset.now));
  input.addEventListener("input", () => known.delete(input));
  input.addEventListener("change", () => check(input));
}
byId("unit").addEventListener("change", () => {
  showUnit();
  fields.forEach(check);
});
showUnit();

new PhotoMeasuring(form, {
  /** @param {string} key @param {number} [value] None puts back what the field held. */
  length(key, value) {
    const input = control(form, key);
    const held = value ?? (input.dataset.known === undefined ? value : Number(input.dataset.now));
    if (held === undefined) known.delete(input);
    else known.set(input, held);
    input.value = held === undefined ? "" : written(input, held);
    check(input);
    return `${input.value} ${inInches() ? gettext("inches") : "mm"}`;
  },
  /** @param {string} key @param {number[][]} [corners] */
  outline(key, corners = []) {
    const input = control(form, key);
    input.value = corners.map((corner) => corner.join(" ")).join("; ");
    const piece = input.closest("details");
    const drawn = piece?.querySelector("polygon");
    if (!piece || !drawn || !corners.length) return "";
    const [x, y] = [0, 1].map((axis) => Math.max(...corners.map((corner) => corner[axis])));
    drawn.setAttribute("points", corners.map(([u, v]) => [u, -v]).join(" "));
    drawn.ownerSVGElement?.setAttribute(
      "viewBox",
      `${-x - 9} ${-y - 9} ${2 * x + 18} ${2 * y + 18}`,
    );
    piece.open = true;
    return `${Math.round(2 * x)} × ${Math.round(2 * y)} mm`;
  },
});
