/**
 * Translation in the browser. The site loads the catalogue with a script of its own; a file that
 * stands alone holds it in `<script type="application/json" id="catalogue">`.
 * Its entry with no key gives the plural form of each count up to 199; the second hundred repeats.
 */

/** @typedef {Record<string, string | number>} Values */

/** @type {Record<string, string | string[]>} */
const catalogue =
  Reflect.get(globalThis, "runewarsCatalogue") ??
  JSON.parse(globalThis.document?.getElementById("catalogue")?.textContent ?? "{}");

/**
 * @param {string} key
 * @param {number} form
 * @param {string} english
 * @param {Values} values
 */
function translate(key, form, english, values) {
  const found = Object.hasOwn(catalogue, key) ? catalogue[key] : undefined;
  const text = (Array.isArray(found) ? found[form] : found) ?? english;
  return text.replace(/%%|%\((\w+)\)[sd]/g, (whole, name) =>
    name ? String(values[name] ?? whole) : "%",
  );
}

/**
 * `gettext("Table %(number)s", { number })`
 * @param {string} message
 * @param {Values} [values]
 */
export function gettext(message, values = {}) {
  return translate(message, 0, message, values);
}

/**
 * For a word with two meanings: `pgettext("result", "Draw")`.
 * @param {string} context
 * @param {string} message
 * @param {Values} [values]
 */
export function pgettext(context, message, values = {}) {
  return translate(`${context}\x04${message}`, 0, message, values);
}

/**
 * `ngettext("%(count)s wound", "%(count)s wounds", count)`
 * @param {string} singular
 * @param {string} plural
 * @param {number} count
 * @param {Values} [values]
 */
export function ngettext(singular, plural, count, values = {}) {
  const one = count === 1;
  const form = Number(catalogue[""]?.[count < 200 ? count : 100 + (count % 100)] ?? !one);
  return translate(singular, form, one ? singular : plural, { count, ...values });
}
