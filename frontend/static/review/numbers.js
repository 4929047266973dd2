/** Decimals and chances, as the page's language writes them. */

const language = document.documentElement.lang || "en";
/** With a true minus sign. @param {Intl.NumberFormatOptions} options */
function tenths(options) {
  const { format } = new Intl.NumberFormat(language, { maximumFractionDigits: 1, ...options });
  return (/** @type {number} */ value) => format(value).replace("-", "−");
}
export const decimal = tenths({});
export const signed = tenths({ signDisplay: "exceptZero" });
const percentage = new Intl.NumberFormat(language, { style: "percent" }).format;

/** Never rounds what can happen to impossible, or what may not to certain. @param {number} chance */
export function percent(chance) {
  if (chance > 0 && chance < 0.005) return `<${percentage(0.01)}`;
  return chance >= 0.995 && chance < 1 - 1e-9 ? `>${percentage(0.99)}` : percentage(chance);
}
