/** The buttons, keys and swipes that move through a game, and its timeline. */

import { SWIPE } from "../board/gestures.js";
import { icon, iconButton } from "../board/icons.js";
import { h } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { decimal } from "./numbers.js";
import { part } from "./panels.js";

/** @import { Player, Stride } from "./player.js" */

const FLAG_PIXELS = 17;
const WEIGHTY_FLAGS = ["destroyed", "note"]; // the weightiest last

/** @param {Player} player */
export function addButtons(player) {
  /** @type {HTMLButtonElement[][]} */
  const [back, forward] = [[], []];
  /** @param {string} name @param {string} label @param {Stride} stride @param {number} way */
  const stepper = (name, label, stride, way) => {
    const element = iconButton(name, label, () => player.step(stride, way));
    (way < 0 ? back : forward).push(element);
    return element;
  };
  const play = iconButton("play", "", () => player.toggle());
  play.classList.add("play");
  const speed = h("button.icon-button.speed", {
    type: "button",
    click: () => player.changeSpeed(1),
  });
  part("buttons").replaceChildren(
    stepper("back-end", gettext("Previous round"), "round", -1),
    stepper("back-far", gettext("Previous activation"), "activation", -1),
    stepper("back", gettext("Previous step"), "event", -1),
    play,
    stepper("forward", gettext("Next step"), "event", 1),
    stepper("forward-far", gettext("Next activation"), "activation", 1),
    stepper("forward-end", gettext("Next round"), "round", 1),
    speed,
  );
  const showPlay = () => {
    play.replaceChildren(icon(player.playing ? "pause" : "play"));
    play.title = player.playing ? gettext("Pause") : gettext("Play the game through");
    play.setAttribute("aria-label", play.title);
    speed.textContent = `${decimal(player.speed)}×`;
    speed.title = gettext("Speed: %(speed)s", { speed: speed.textContent });
    speed.setAttribute("aria-label", speed.title);
  };
  // Not `disabled`, which would drop the keyboard's focus at either end of the game.
  const showEnds = () => {
    for (const element of [...back, ...forward]) {
      const atEnd = String(player.at === (back.includes(element) ? 1 : player.film.end));
      if (element.ariaDisabled !== atEnd) element.ariaDisabled = atEnd;
    }
  };
  showPlay();
  player.on("play", showPlay);
  player.on("seek", showEnds);
  player.on("film", showEnds);
}

/** @param {Player} player */
export function addKeys(player) {
  document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const typing = target.closest("textarea, select, input:not([type=range]), dialog");
    if (typing || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === " " && target.closest("button, summary")) return;
    const stride = event.shiftKey ? "activation" : "event";
    const act = {
      arrowleft: () => player.step(stride, -1),
      arrowright: () => player.step(stride, 1),
      pageup: () => player.step("round", -1),
      pagedown: () => player.step("round", 1),
      p: () => player.step("highlight", -1),
      n: () => player.step("highlight", 1),
      home: () => player.seek(1),
      end: () => player.seek(player.film.length),
      " ": () => player.toggle(),
      ",": () => player.changeSpeed(-1),
      ".": () => player.changeSpeed(1),
      "?": () => part("menu-button")?.click(),
    }[event.key.toLowerCase()];
    if (act) {
      event.preventDefault();
      act();
    } else if (!event.key.startsWith("Arrow")) {
      player.board.handleKey(event);
    }
  });
}

/** @param {Player} player @param {HTMLElement} surface */
export function addSwipes(player, surface) {
  player.board.onSwipe = (direction) => player.step("event", direction);
  let from = [0, 0];
  surface.addEventListener("pointerdown", (event) => {
    from = [event.clientX, event.clientY];
  });
  surface.addEventListener("pointerup", (event) => {
    const [across, down] = [event.clientX - from[0], event.clientY - from[1]];
    if (event.pointerType !== "mouse" && Math.abs(across) > Math.max(SWIPE, Math.abs(down))) {
      player.step("event", -Math.sign(across));
    }
  });
}

/**
 * Where flags would cover each other, the weightier keeps its picture and the rest become dots.
 * @param {Element[]} flags
 * @param {number} width of the timeline
 */
function thinFlags(flags, width) {
  const weight = (/** @type {Element} */ flag) =>
    WEIGHTY_FLAGS.findIndex((kind) => flag.classList.contains(`flag-${kind}`));
  /** @type {number[]} */
  const taken = [];
  for (const flag of flags.sort((a, b) => weight(b) - weight(a))) {
    const x = (Number.parseFloat(/** @type {HTMLElement} */ (flag).style.left) * width) / 100;
    const crowded = taken.some((other) => Math.abs(other - x) < FLAG_PIXELS);
    if (!flag.classList.toggle("crowded", crowded)) taken.push(x);
  }
}

/** @param {Player} player */
export function addTimeline(player) {
  const slider = /** @type {HTMLInputElement} */ (part("slider"));
  /** @param {number} at @param {HTMLElement} element */
  const placed = (at, element) => {
    element.style.left = `${100 * player.film.share(at)}%`;
    return element;
  };
  /** @param {number} at @param {string} kind @param {string} text @param {number | null} seat */
  const flag = (at, kind, text, seat) => {
    const element = h(`span.flag.flag-${kind}.seat-${seat}`, { title: text }, icon(kind));
    element.addEventListener("click", () => player.seek(at));
    return placed(at, element);
  };
  let width = 0;
  const thin = () => thinFlags([...part("flags").querySelectorAll(".flag")], width);
  new ResizeObserver(([{ contentRect }]) => {
    width = contentRect.width;
    thin();
  }).observe(part("flags"));
  const build = () => {
    const { film } = player;
    slider.max = String(film.told.length);
    const rounds = film.roundStarts.filter(({ scene }) => scene.status.round);
    part("flags").replaceChildren(
      ...rounds.map(({ at, scene }) => placed(at, h("span.tick", `${scene.status.round}`))),
      ...film.moments
        .filter(({ at }) => !film.undone.has(at))
        .flatMap(({ at, highlights }) => highlights.map((h) => flag(at, h.kind, h.text, h.seat))),
      ...[...player.noted].map((at) => flag(at, "note", gettext("Note"), null)),
    );
    thin();
  };
  build();
  player.on("film", build);
  player.on("notes", build);
  player.on("seek", () => {
    const { at, moment, film } = player;
    slider.value = String(film.places[at]);
    const place = gettext("Entry %(at)d of %(last)d", { at, last: film.length });
    slider.setAttribute("aria-valuetext", `${moment.scene.status.heading}. ${place}`);
  });
  slider.addEventListener("input", () => player.seek(player.film.atPlace(slider.valueAsNumber)));
}
