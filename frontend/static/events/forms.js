/**
 * `<form method="dialog" data-send action="API ADDRESS">` sends its fields to the API as JSON.
 * That method keeps the browser from sending it itself before this module has loaded.
 *
 * | attribute, on the form or its button | |
 * |---|---|
 * | `data-send="keep"`, `data-about` | through the outbox, which shows it in these words |
 * | `data-go`, `data-done` | afterwards, the page to open and what to say |
 * | `data-reset` | clear it at once, for the next one |
 * | `data-method` | other than POST |
 *
 * An empty field is left out unless it has `data-blank`, as is one whose name starts with `_`.
 * `{name}` in the address takes that field's value. After a refusal under a rule, whatever has
 * `data-on-rule="THAT RULE"` appears. An `unconfirmed` refusal is put as a question.
 */

import { newKey, RequestFailed, request } from "../site/http.js";
import { gettext } from "../site/i18n.js";
import { Store } from "../site/storage.js";
import { toast } from "../site/toast.js";
import { forgetDraft } from "./drafts.js";
import { post } from "./waiting.js";

const store = new Store("events:");

/** @type {Map<string, string>} The key of each write that has had no answer. */
const unanswered = new Map();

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
    else if ("blank" in dataset) body[name] = type === "number" ? null : "";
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
export function showRefusal(form, error) {
  form.querySelector(".refusal")?.remove();
  if (!error) return;
  if (!form.isConnected || form.matches(".table-wrap, .grid")) {
    toast(error.message, "error");
    return;
  }
  const note = Object.assign(document.createElement("p"), { role: "alert" });
  note.className = "notice error refusal";
  note.textContent = error.message;
  form.append(note);
  note.scrollIntoView({ block: "nearest" });
  for (const offer of form.querySelectorAll("[data-on-rule]")) {
    offer.toggleAttribute("hidden", offer.getAttribute("data-on-rule") !== error.rule);
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {DOMStringMap} options
 */
function finish(form, { go, done }) {
  forgetDraft(form);
  if (go) {
    store.set("done", done ?? null);
    delete document.documentElement.dataset.formsReady;
    location.assign(go);
    return;
  }
  if (done) toast(done, "success");
  form.closest("dialog")?.close();
  if ("reset" in form.dataset && form.dataset.send !== "keep") form.reset();
  for (const region of document.querySelectorAll("[data-live]")) {
    region.dispatchEvent(new Event("live"));
  }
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
  unanswered.set(same, unanswered.get(same) ?? newKey());
  form.ariaBusy = "true";
  try {
    await request(url, { ...write, key: unanswered.get(same) });
    unanswered.delete(same);
    finish(form, options);
  } catch (error) {
    if (!(error instanceof RequestFailed)) throw error;
    if (!error.retriable) unanswered.delete(same);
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
 * @param {Omit<import("./waiting.js").Write, "about">} write
 * @param {DOMStringMap} options
 */
function keep(form, write, options) {
  const { name, ruling } = write.body;
  const about = [options.about, options.typed ?? name ?? ruling].filter(Boolean).join(": ");
  const cleared = "reset" in options;
  post({ ...write, about }, (error) => {
    const last = form.querySelector("[data-last]");
    if (last && !error) last.textContent = gettext("Sent: %(what)s", { what: about });
    if (!error) finish(form, options);
    else if (!cleared && form.isConnected) showRefusal(form, error);
    return error ? !cleared && form.isConnected : Boolean(options.done ?? last);
  });
  if (cleared) {
    form.reset();
    form.dispatchEvent(new Event("cleared"));
    form.closest("dialog")?.close();
    /** @type {HTMLElement | null} */ (form.querySelector("input:not([type=hidden])"))?.focus();
  }
}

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
