/** Numbers in fields, with a decimal point or a decimal comma. */

/** NaN if it is not a plain decimal; the server also reads fractions. @param {string} text */
export function readNumber(text) {
  return text.trim() ? Number(text.replace(",", ".")) : Number.NaN;
}

/** @param {number} number @param {number} places */
export function writeNumber(number, places) {
  const options = { maximumFractionDigits: places, useGrouping: false };
  return (number || 0).toLocaleString(document.documentElement.lang, options);
}

/** @param {HTMLFormElement} form @param {string} name */
export function control(form, name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}
