/**
 * `<form method="dialog" data-send action="API ADDRESS">` sends its fields to the API as JSON.
 * That method keeps the browser from sending it itself before this module has loaded.
 *
 * | attribute, on the form or its button | |
 * |---|---|
 * | `data-send="keep"`, `data-about` | through the outbox, which shows it in these words |
 * | `data-go`, `data-done` | afterwards, the page to open and what to say |
 * | `data-summary` | what it says, if its fields do not tell |
 * | `data-side` | whose report it is, for the confirmation |
 * | `data-reset` | clear it at once, for the next one |
 * | `data-method` | other than POST |
 *
 * An empty field is left out unless it has `data-blank`, as is one whose name starts with `_`.
 * What is said afterwards is the result in the server's answer, if that has one.
 * `{name}` in the address takes that field's value. After a refusal under a rule, whatever has
 * `data-on-rule="THAT RULE"` appears. An `unconfirmed` refusal is put as a question.
 */

import { h } from "../site/dom.js";
import { newKey, RequestFailed, request } from "../site/http.js";
import { gettext } from "../site/i18n.js";
import { Store } from "../site/storage.js";
import { toast } from "../site/toast.js";
import { forgetDraft, keepDraft } from "./drafts.js";
import { outbox, post } from "./queued-writes.js";
import { storedInWords } from "./result-text.js";

/** The types of field that are null, and not "", when they are empty. */
const NOT_TEXT = ["number", "datetime-local", "select-one"];

const store = new Store("events:");

/** The last write, if it has had no answer. @type {{write: string, key: string}?} */
let unanswered = null;

/** @returns {Record<string, string>} */
export function playerHeaders() {
  const key = document.querySelector("meta[name=player-key]")?.getAttribute("content");
  return key ? { "Player-Key": key } : {};
}

/** @param {HTMLFormElement} form */
export function bodyOf(form) {
  /** @type {Record<string, any>} */
  const body = {};
  const fields = form.querySelectorAll("input[name], select[name], textarea[name]");
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (fields)) {
    const { name, type, value, checked, dataset } = field;
    if (name.startsWith("_") || field.disabled || field.closest("[data-needed][hidden]")) continue;
    if ("list" in dataset) body[name] = [...(body[name] ?? []), ...(checked ? [value] : [])];
    else if (type === "checkbox") body[name] = checked;
    else if (type === "radio" && !checked) continue;
    else if (value.trim()) body[name] = value;
    else if ("blank" in dataset) body[name] = NOT_TEXT.includes(type) ? null : "";
  }
  if (body.way) {
    // One control says both how a game ended and, if that tells, who won.
    const [ending, winner] = body.way.split(":");
    Object.assign(body, { way: undefined, ending }, winner && { winner });
  }
  return body;
}

/**
 * @param {HTMLFormElement} form
 * @param {RequestFailed} [error]
 */
function showRefusal(form, error) {
  form.querySelector(".refusal")?.remove();
  if (!error) return;
  if (!form.isConnected || form.matches(".table-wrap, .grid")) {
    toast(error.message, "error");
    return;
  }
  const note = h("p.notice.error.refusal", { role: "alert" }, error.message);
  form.append(note);
  note.scrollIntoView({ block: "nearest" });
  for (const offer of form.querySelectorAll("[data-on-rule]")) {
    offer.toggleAttribute("hidden", offer.getAttribute("data-on-rule") !== error.rule);
  }
}

/**
 * @param {string} [said]
 * @param {string} [stored] The result that the server holds.
 */
const confirmation = (said, stored) => (said && stored ? `${said} ${stored}` : said);

/**
 * Say that a write is saved, and bring the page up to date.
 * @param {string} [said]
 * @param {string} [stored]
 */
function announce(said, stored) {
  const done = confirmation(said, stored);
  if (done) toast(done, "success");
  for (const region of document.querySelectorAll("[data-live]")) {
    region.dispatchEvent(new Event("live"));
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {DOMStringMap} options
 * @param {string} [stored]
 */
function finish(form, { go, done: said }, stored) {
  if (go) {
    // Back would bring it up filled in.
    if (form.dataset.draft) form.reset();
    store.set("done", confirmation(said, stored) ?? null);
    delete document.documentElement.dataset.formsReady;
    location.assign(go);
    return;
  }
  form.closest("dialog")?.close();
  if ("reset" in form.dataset && form.dataset.send !== "keep") form.reset();
  announce(said, stored);
}

/**
 * @param {HTMLFormElement} form
 * @param {Record<string, unknown>} body
 * @param {HTMLElement | null} [button]
 */
export async function send(form, body, button) {
  const options = { ...form.dataset, ...button?.dataset };
  const address = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  const url = address.replace(/\{(\w+)\}/g, (_, name) => String(body[name]));
  const write = { url, method: options.method ?? "POST", body, headers: playerHeaders() };
  showRefusal(form);
  if (options.send === "keep") {
    keep(form, write, options);
    return;
  }
  // A second press after a lost answer is the same write. It never waits: it may be a clock's.
  const same = JSON.stringify(write);
  if (form.ariaBusy === "true") return;
  if (unanswered?.write !== same) unanswered = { write: same, key: newKey() };
  form.ariaBusy = "true";
  try {
    const answer = await request(url, { ...write, key: unanswered.key });
    unanswered = null;
    forgetDraft(form);
    finish(form, options, storedInWords(answer));
  } catch (error) {
    if (!(error instanceof RequestFailed)) throw error;
    if (!error.retriable) unanswered = null;
    if (error.code !== "unconfirmed") showRefusal(form, error);
    else if (confirm(error.message)) {
      const flags = /** @type {string[]} */ (error.details.confirm_with);
      form.ariaBusy = "false";
      await send(form, { ...body, ...Object.fromEntries(flags.map((f) => [f, true])) }, button);
    }
  } finally {
    form.ariaBusy = "false";
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {Omit<import("./queued-writes.js").Write, "about">} write
 * @param {DOMStringMap} options
 */
function keep(form, write, options) {
  const typed = options.summary ?? summary(form);
  const about = [options.about, typed].filter(Boolean).join(": ");
  const editsThen = edits;
  let cleared = false;
  let waiting = false;
  const clear = () => {
    cleared = true;
    form.reset();
    form.dispatchEvent(new Event("cleared"));
  };
  /** @type {import("./queued-writes.js").Sender} */
  const sender = {
    saved(stored) {
      const last = form.querySelector("[data-last]");
      if (last) last.textContent = gettext("Saved: %(what)s", { what: stored ?? about });
      // Whoever has begun to type something else is not taken away from it.
      const movedOn = edits !== editsThen || (waiting && form.closest("dialog"));
      if (movedOn) announce(options.done, stored);
      else finish(form, options, stored);
      return Boolean(options.done ?? last);
    },
    refused(error) {
      const outOfSight = !form.isConnected || form.closest("dialog:not([open])");
      if (cleared || outOfSight || edits !== editsThen) return false;
      showRefusal(form, error);
      keepDraft(form);
      return true;
    },
    delayed() {
      if (waiting) return;
      waiting = true;
      if (!cleared && edits === editsThen) form.closest("dialog")?.close();
      // A slip stays, as what the table will have. Anything else would be sent a second time.
      if (!cleared && !("version" in write.body) && edits === editsThen) clear();
    },
  };
  // From here on the outbox keeps what was typed.
  forgetDraft(form);
  post({ ...write, about, typed, side: options.side }, sender, "reset" in options);
  if ("reset" in options) {
    clear();
    form.closest("dialog")?.close();
    /** @type {HTMLElement | null} */ (form.querySelector("input:not([type=hidden])"))?.focus();
  } else if (outbox.behind) sender.delayed();
}

/** @param {string} local As a field holds it, with no time zone. */
const dayAndTime = (local) =>
  new Date(`${local}Z`).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
    hourCycle: "h23",
    timeZone: "UTC",
  });

/**
 * All that is typed or chosen in a form, so that a refusal loses none of it.
 * @param {HTMLFormElement} form
 */
function summary(form) {
  const fields = form.querySelectorAll("input:not([type=hidden]), select, textarea");
  const said = [.../** @type {NodeListOf<HTMLInputElement>} */ (fields)].map((field) => {
    const label = field.labels?.[0]?.textContent?.trim();
    if (field.type === "checkbox" || field.type === "radio") return field.checked && label;
    if (field.type === "datetime-local") return field.value && dayAndTime(field.value);
    if (field.type === "number") return field.value && `${label}: ${field.value}`;
    return field.value && (field.querySelector(":checked")?.textContent ?? field.value.trim());
  });
  return said.filter(Boolean).join(", ");
}

/** How often anything on the page has been typed in. */
let edits = 0;
document.addEventListener("input", () => edits++);

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement && "send" in form.dataset) || event.defaultPrevented)
    return;
  event.preventDefault();
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  const body = bodyOf(form);
  if (button?.name) body[button.name] = button.value;
  send(form, body, button);
});

const ready = () => document.documentElement.toggleAttribute("data-forms-ready", true);
addEventListener("pageshow", ready);
ready();

const done = store.get("done");
store.set("done", null);
if (done) toast(done, "success");
