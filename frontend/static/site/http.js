/** Requests to the API. */

import { gettext } from "./i18n.js";

/** A retry key. `crypto.randomUUID` needs a secure origin, which a laptop at a venue is not. */
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4}).(.{3}).(.{3})/, "$1-$2-4$3-8$4-");
}

export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";
}

/**
 * @typedef {object} Problem The API's error format.
 * @property {string} code
 * @property {string} message
 * @property {string | null} [rule]
 * @property {Record<string, string[]>} [fields]
 * @property {Record<string, any>} [details]
 */

export class RequestFailed extends Error {
  /**
   * @param {number} status 0 if no answer came.
   * @param {Problem} [problem]
   */
  constructor(status, problem) {
    super(problem?.message ?? gettext("The server did not answer. Check the connection."));
    this.status = status;
    this.code = problem?.code ?? "no_answer";
    this.rule = problem?.rule ?? null;
    this.fields = problem?.fields ?? {};
    this.details = problem?.details ?? {};
    /** Whether sending it again, with the same key, may succeed. */
    this.retriable = status === 0 || status === 429 || status > 500;
  }

  /**
   * An error in any other format is not ours: it is a proxy's, or a wifi's sign-in page.
   * @param {number} status
   * @param {string} body
   */
  static from(status, body) {
    const problem = parse(body)?.error;
    const ours = status >= 400 && typeof problem?.code === "string" && problem.message;
    return ours ? new RequestFailed(status, problem) : new RequestFailed(0);
  }
}

/**
 * @param {string} text
 * @returns {any} undefined if it is not JSON.
 */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Each answer of ours has this header. A wifi's sign-in page may answer anything else alike. */
export const SIGNATURE = "X-Runewars";

/**
 * `fetch`, read to its end. It throws `RequestFailed` unless it was this site that answered.
 * @param {string | URL} url
 * @param {RequestInit & {seconds?: number}} [options] After `seconds` it counts as unanswered,
 *   since on bad wifi a request can hang for minutes. With 0 it may take any time.
 * @returns {Promise<{response: Response, text: string}>}
 */
export async function fetchOurs(url, { seconds = 30, ...options } = {}) {
  const patience = new AbortController();
  const timer = seconds ? setTimeout(() => patience.abort(), 1000 * seconds) : undefined;
  let response;
  let text;
  try {
    response = await fetch(url, { ...options, signal: patience.signal });
    text = await response.text();
  } catch {
    throw new RequestFailed(0);
  } finally {
    clearTimeout(timer);
  }
  // What is refused before it reaches Django has no signature, but has our format.
  if (!response.headers.has(SIGNATURE)) throw RequestFailed.from(response.status, text);
  return { response, text };
}

/** @returns {Promise<Response | null>} The site's answer, if it can be reached just now. */
export function probe() {
  return fetchOurs("/healthz", { cache: "no-store", redirect: "manual", seconds: 5 }).then(
    ({ response }) => response,
    () => null,
  );
}

/**
 * Send JSON and return the JSON that comes back, or throw `RequestFailed`.
 * It is a POST if there is a body. To retry a write, pass the same `key` again.
 * @param {string} url
 * @param {{method?: string, body?: unknown, key?: string, headers?: Record<string, string>, seconds?: number}} [options]
 *   After `seconds` it counts as unanswered.
 * @returns {Promise<any>}
 */
export async function request(url, { method, body, key, headers, seconds } = {}) {
  const verb = method ?? (body === undefined ? "GET" : "POST");
  const sent = new Headers({ Accept: "application/json", ...headers });
  if (verb !== "GET") {
    sent.set("X-CSRFToken", csrfToken());
    sent.set("Idempotency-Key", key ?? newKey());
  }
  const isForm = body instanceof FormData;
  if (body !== undefined && !isForm) sent.set("Content-Type", "application/json");
  const { response, text } = await fetchOurs(url, {
    method: verb,
    // After Back, a browser would otherwise use its copy without asking whether it still holds.
    cache: "no-cache",
    headers: sent,
    body: isForm ? body : JSON.stringify(body),
    // A sign-in page may send a write back to us as a GET, whose answer would pass for the write's.
    redirect: verb === "GET" ? "follow" : "manual",
    seconds: seconds ?? (isForm ? 0 : 30),
  });
  if (!response.ok) throw RequestFailed.from(response.status, text);
  const answer = response.status === 204 ? null : parse(text);
  if (answer === undefined) throw new RequestFailed(0);
  return answer;
}
