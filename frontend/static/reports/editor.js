/** The page for writing a battle report: it saves as its author types, and says whether it has. */

import { byId, setText } from "../site/dom.js";
import { RequestFailed, request } from "../site/http.js";
import { gettext } from "../site/i18n.js";
import { Store } from "../site/storage.js";
import { toast } from "../site/toast.js";
import { SavedPicks } from "./saved-picks.js";
import { SavedText } from "./saved-text.js";

const SAVE_AFTER = 1200; // milliseconds
const RETRY_AFTER = 4000;

const editor = byId("editor");
const url = editor.dataset.url ?? "";
const store = new Store("battle-report:");
const title = /** @type {HTMLInputElement} */ (byId("report-title"));
/** Each with the name of its section; the title has none. @type {Map<SavedText | SavedPicks, string>} */
const parts = new Map([[new SavedText(title, url, "title", store), ""]]);
/** @type {(() => void)[]} */
const redraws = [];
let timer = 0;
let offline = false;
/** Requests go one at a time, so that an old answer never follows a new one. @type {Promise<unknown>} */
let queue = Promise.resolve();

for (const element of editor.querySelectorAll("[data-section]")) addSection(element);

/** @param {Element} element */
function addSection(element) {
  const name = element.getAttribute("data-section") ?? "";
  const address = `${url}sections/${name}/`;
  const field = /** @type {HTMLTextAreaElement} */ (element.querySelector("textarea"));
  const text = new SavedText(field, address, "text", store);
  parts.set(text, name);
  for (const kind of ["photos", "notes", "diagram"]) {
    const boxes = [...element.querySelectorAll("input")].filter((box) => box.name === kind);
    if (boxes.length) parts.set(new SavedPicks(boxes, address, kind, store), name);
  }
  const offer = element.querySelector("[data-draft]");
  const draft = offer?.getAttribute("data-draft") ?? "";
  offer?.querySelector("button")?.addEventListener("click", () => {
    text.type(`${field.value.trimEnd()}\n\n${draft}`.trimStart());
  });
  let shown = "";
  redraws.push(() => {
    offer?.toggleAttribute("hidden", field.value.includes(draft));
    if (field.value !== shown) element.setAttribute("open", "");
    shown = field.value;
    // A hidden copy of the text gives the field its height, so the page never jumps.
    field.parentElement?.setAttribute("data-text", shown);
  });
}

const waiting = () => [...parts.keys()].filter((part) => part.unsaved && !part.stuck);
const stuck = () => [...parts.keys()].find((part) => part.stuck);

/** @returns {[string, string]} */
function state() {
  if (stuck()) return ["stuck", gettext("Not saved: see the message by your text")];
  if (!waiting().length) return ["saved", gettext("Saved")];
  if (offline) return ["offline", gettext("No connection: kept on this device")];
  return ["saving", gettext("Saving…")];
}

function redraw() {
  for (const one of redraws) one();
  const [name, words] = state();
  byId("saving").dataset.state = name;
  setText(byId("saving"), words);
}

/** @param {() => Promise<void>} work */
function inTurn(work) {
  queue = queue.then(async () => {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof RequestFailed)) reportError(error);
      offline = true;
    }
    redraw();
    if (waiting().length) saveIn(offline ? RETRY_AFTER : SAVE_AFTER);
  });
  return queue;
}

function save() {
  clearTimeout(timer);
  timer = 0;
  return inTurn(async () => {
    for (const part of waiting()) await part.save();
    offline = false;
  });
}

/** @param {number} delay */
function saveIn(delay) {
  timer ||= window.setTimeout(save, delay);
}

/** Show what was written on another device meanwhile. */
function catchUp() {
  save();
  inTurn(async () => {
    const report = await request(url);
    for (const [part, name] of parts) {
      const section = report.sections.find((/** @type {any} */ one) => one.name === name);
      part.follow((section ?? report)[part.name]);
    }
    showShared(report.shared);
  });
}

/** Whether the server now has everything. If not, the author is told why. */
async function allSaved() {
  await save();
  if (waiting().length && !offline) await save();
  const [name, words] = state();
  if (name === "saved") return true;
  toast(words, "warning");
  const part = stuck();
  if (part instanceof SavedText) part.field.scrollIntoView({ block: "center" });
  return false;
}

/** @param {boolean} shared */
function showShared(shared) {
  for (const element of editor.querySelectorAll("[data-if-shared]")) {
    element.toggleAttribute("hidden", element.getAttribute("data-if-shared") !== String(shared));
  }
}

for (const element of editor.querySelectorAll("[data-share]")) {
  element.addEventListener("click", async () => {
    const shared = element.getAttribute("data-share") === "true";
    if (shared && !(await allSaved())) return;
    await inTurn(() =>
      request(url, { method: "PATCH", body: { shared } }).then(
        (report) => showShared(report.shared),
        (error) => void toast(error.message, "error"),
      ),
    );
  });
}

for (const link of editor.querySelectorAll("a[data-after-saving]")) {
  link.addEventListener("click", async (event) => {
    if (state()[0] === "saved") return;
    event.preventDefault();
    if (await allSaved()) location.assign(link.getAttribute("href") ?? "");
  });
}

byId("delete-report").addEventListener("submit", () => {
  for (const part of parts.keys()) part.forget();
});
editor.addEventListener("input", () => {
  redraw();
  saveIn(SAVE_AFTER);
});
addEventListener("storage", ({ key }) => {
  for (const part of parts.keys()) if (key === store.prefix + part.key) part.restore();
  redraw();
});
addEventListener("online", catchUp);
addEventListener("focus", catchUp);
document.addEventListener("visibilitychange", () => (document.hidden ? save() : catchUp()));

redraw();
catchUp();
