/** Entering a unit's dials: tap a place on a wheel, then tap the parts of its face. */

import { button, byId, fill, h, svg } from "../site/dom.js";
import { gettext } from "../site/i18n.js";

/** @typedef {Record<string, any>} Face As an override file writes it. */
/** @typedef {{name: string, input: HTMLInputElement, faces: (Face | null)[]}} Wheel */

/** @type {{words: Record<string, string>, icons: Record<string, string>}} */
const { words, icons } = JSON.parse(byId("palette").textContent ?? "");
const dialog = /** @type {HTMLDialogElement} */ (byId("face-editor"));

const PLACES = 8; // on a printed wheel
const MOST_ICONS = 3;
const ACTIONS = ["march", "shift", "reform", "rally", "skill", "melee", "ranged"];
const MOVEMENTS = ["turn", "wheel", "charge", "turning_charge"];
const MODIFIERS = [...MOVEMENTS, "defend", "enhance", "bonus_action"];
const COLOURS = ["blue", "green", "red", "yellow", "white"];
const ICONS = ["hit", "surge", "morale", "accuracy", "mortal_strike"];
const RUNES = ["stable", "unstable", "natural"];

/** @param {string | undefined} action */
const hasSpeed = (action) => action === "march" || action === "shift";

/** @param {string} name */
function icon(name) {
  const attributes = { class: "army-icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: icons[name] ?? icons.plus }));
}

/** @param {number} change */
const signed = (change) => (change > 0 ? `+${change}` : String(change).replace("-", "−"));
/** @param {string | number} value */
const named = (value) => words[value] ?? String(value);

/** What a face shows, as pictures and as words. @param {Face} face */
function parts(face) {
  const number = face.speed ?? face.value;
  const pictures = face.icons?.length ? face.icons : [face.action ?? face.kind];
  const change = face.speed_change ? signed(face.speed_change) : "";
  const shown = [
    face.action && "+",
    pictures.map(icon),
    RUNES.includes(number) ? icon(number) : String(number ?? change),
  ];
  const said = [face.action && "+", ...pictures.map(named), number ? named(number) : change];
  const initiative = face.initiative && `${gettext("Initiative")} ${face.initiative}`;
  const label = [said.filter(Boolean).join(" "), words[face.colour], initiative];
  return { shown, label: label.filter(Boolean).join(", ") };
}

/** @param {Wheel} wheel */
function draw(wheel) {
  const places = wheel.faces.map((face, index) => {
    const { shown, label } = face ? parts(face) : { shown: "+", label: gettext("Add a face") };
    const place = h(
      `button.pack-face${face ? `.dial-${face.colour}` : ".vacant"}`,
      { type: "button", "data-key": index, title: label, click: () => edit(wheel, index) },
      h("span.shown", { "aria-hidden": true }, shown),
      face?.initiative && h("b", { "aria-hidden": true }, String(face.initiative)),
      h("span.visually-hidden", label),
    );
    const angle = (2 * Math.PI * index) / wheel.faces.length;
    place.style.left = `${50 + 35 * Math.sin(angle)}%`;
    place.style.top = `${50 - 35 * Math.cos(angle)}%`;
    return place;
  });
  fill(byId(`${wheel.name}-wheel`), places);
  wheel.input.value = JSON.stringify(wheel.faces.filter(Boolean));
}

/**
 * The questions that a face of this kind needs answered: its key, a title and the options.
 * @param {boolean} isAction
 * @param {Face} face
 * @returns {[string, string, (string | number)[]][]}
 */
function questions(isAction, face) {
  /** @type {[boolean, string, string, (string | number)[]][]} */
  const all = [
    [true, "kind", gettext("Symbol"), isAction ? ACTIONS : MODIFIERS],
    [face.kind === "bonus_action", "action", gettext("Action"), ACTIONS],
    [hasSpeed(face.action ?? face.kind), "speed", gettext("Speed"), [1, 2, 3, 4, ...RUNES]],
    [
      MOVEMENTS.includes(face.kind),
      "speed_change",
      gettext("Change of speed"),
      [-3, -2, -1, 0, 1, 2],
    ],
    [face.kind === "defend", "value", gettext("Added defense"), [1, 2, 3, ...RUNES]],
    [face.kind === "enhance", "icons", gettext("Icons: tap one again for two of it"), ICONS],
    [true, "colour", gettext("Colour"), COLOURS],
    [isAction, "initiative", gettext("Initiative"), [1, 2, 3, 4, 5, 6, 7, 8, 9]],
  ];
  return all.filter(([asked]) => asked).map(([, key, title, options]) => [key, title, options]);
}

/** Each tap adds one more of the icon, and a tap too many takes it off. @param {string[]} held @param {string} name */
function withIcon(held, name) {
  const full = held.length >= MOST_ICONS || held.filter((each) => each === name).length >= 2;
  return full ? held.filter((each) => each !== name) : [...held, name];
}

/** @param {Wheel} wheel @param {number} index */
function edit(wheel, index) {
  const isAction = wheel.name === "actions";
  /** @type {Face} */
  let face = { speed_change: 0, ...wheel.faces[index] };

  /** @param {Face | null} result */
  const finish = (result) => {
    wheel.faces[index] = result;
    dialog.close();
    draw(wheel);
  };

  /** @param {string} key @param {string | number} value */
  const option = (key, value) => {
    const count =
      key === "icons"
        ? (face.icons ?? []).filter((/** @type {string} */ each) => each === value).length
        : 0;
    const choose = () => {
      face = {
        ...face,
        [key]: key === "icons" ? withIcon(face.icons ?? [], String(value)) : value,
      };
      if (key === "kind" && value !== "bonus_action") face.action = undefined;
      show();
    };
    const text = key === "speed_change" ? signed(Number(value)) : named(value);
    const pictured = typeof value === "string" && key !== "colour";
    return button(
      key === "colour" ? `.dial-${value}` : "",
      [pictured && icon(value), count > 1 ? `${text} ×${count}` : text],
      choose,
      { "data-key": `${key} ${value}`, "aria-pressed": count > 0 || face[key] === value },
    );
  };

  function show() {
    const asked = questions(isAction, face);
    const answers = asked.map(([key]) => [key, face[key]]);
    const complete = answers.every(([, value]) => value !== undefined && value.length !== 0);
    const result = Object.fromEntries(answers.filter(([, value]) => value !== 0));
    fill(
      dialog,
      h(
        ".stack.tight",
        { "data-repeats": true },
        h("h2", { id: "face-title" }, byId(`${wheel.name}-title`).textContent),
        asked.map(([key, title, options]) =>
          h(
            "fieldset",
            h("legend", title),
            h(
              ".face-options",
              options.map((value) => option(key, value)),
            ),
          ),
        ),
      ),
      h(
        ".cluster.filled.face-actions",
        button(".primary", gettext("Set the face"), () => finish(result), { disabled: !complete }),
        wheel.faces[index] && button(".danger", gettext("Remove"), () => finish(null)),
        button("", gettext("Cancel"), () => dialog.close()),
      ),
    );
  }

  show();
  dialog.showModal();
}

for (const name of ["actions", "modifiers"]) {
  const input = /** @type {HTMLInputElement} */ (byId(`id_${name}`));
  const faces = JSON.parse(input.value || "[]") ?? [];
  const length = Math.max(PLACES, faces.length);
  draw({ name, input, faces: Array.from({ length }, (_, index) => faces[index] ?? null) });
}
