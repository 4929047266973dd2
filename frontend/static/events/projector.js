/** The room's screen: pairings that page by themselves, and a signal at warnings and at time. */

import "./clock.js";

const PAGE_MS = 7000;
const FLASH_MS = 6000;

const scroller = /** @type {HTMLElement} */ (document.querySelector(".scroller"));
/** @type {AudioContext | undefined} A browser allows sound only after a click. */
let audio;

/** @param {string} name */
const pressed = (name) => document.querySelector(`[${name}]`)?.ariaPressed === "true";

/** @param {number} strokes */
function ring(strokes) {
  if (!audio || !pressed("data-sound")) return;
  for (let stroke = 0; stroke < strokes; stroke++) {
    const at = audio.currentTime + stroke * 0.7;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: 784 });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.8, at).exponentialRampToValueAtTime(0.001, at + 0.65);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.65);
  }
}

for (const button of document.querySelectorAll("[data-sound], [data-hold]")) {
  button.addEventListener("click", () => {
    button.ariaPressed = String(button.ariaPressed !== "true");
    if (button.matches("[data-sound]")) {
      audio ??= new AudioContext();
      ring(1);
    }
  });
}

document.addEventListener("clock:signal", (event) => {
  const time = /** @type {CustomEvent<number>} */ (event).detail === 0;
  document.body.dataset.signal = time ? "time" : "warning";
  setTimeout(() => delete document.body.dataset.signal, FLASH_MS);
  ring(time ? 5 : 2);
});

const shown = () => document.getElementById("board")?.dataset.shows;
let showing = shown();
let turning = setInterval(turnPage, PAGE_MS);

/** Pages lie side by side, except on a screen that stands upright. */
function turnPage() {
  if (pressed("data-hold")) return;
  const { scrollLeft, clientWidth, scrollWidth, scrollTop, clientHeight, scrollHeight } = scroller;
  const left = scrollLeft + clientWidth >= scrollWidth - 2 ? 0 : scrollLeft + clientWidth;
  const top = scrollTop + clientHeight >= scrollHeight - 2 ? 0 : scrollTop + clientHeight * 0.8;
  scroller.scrollTo({ left, top, behavior: "smooth" });
}

// New pairings or standings start from the top.
document.addEventListener("htmx:afterSwap", () => {
  if (showing === shown()) return;
  showing = shown();
  scroller.scrollTo(0, 0);
  clearInterval(turning);
  turning = setInterval(turnPage, PAGE_MS);
});
