/** Building HTML and SVG elements. Text is only ever added as text. */

/**
 * @typedef {Node | string | false | null | undefined | unknown[]} Child
 * @typedef {Record<string, any>} Attributes A function is a listener; false leaves one out.
 * @typedef {HTMLElementTagNameMap & Record<string, HTMLElement>} Elements
 */

/** @param {unknown[]} children */
function nodes(children) {
  const shown = (/** @type {unknown} */ c) => c instanceof Node || (typeof c === "string" && c);
  return /** @type {(Node | string)[]} */ (children.flat(9).filter(shown));
}

/** @param {Element} element @param {(Attributes | Child)[]} content Any attributes come first. */
function build(element, content) {
  const attributes = content[0]?.constructor === Object ? content[0] : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(key, value);
    else if (key.startsWith("aria-") && value !== undefined) element.setAttribute(key, value);
    else if (value !== false && value != null)
      element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...nodes(content));
}

/**
 * `h("p.muted.small", { title }, "text")`, or `h("p", "text")`. With no tag it is a `div`.
 * @template {string} S
 * @param {S} selector
 * @param {...(Attributes | Child)} content
 * @returns {Elements[S extends `${infer Tag}.${string}` ? Tag : S]}
 */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  if (classes.length) element.className = classes.join(" ").trim();
  build(element, content);
  return /** @type {any} */ (element);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {...(Attributes | Child)} content
 */
export function svg(tag, ...content) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  build(element, content);
  return element;
}

/** Change an element's words, keeping its text node. @param {Element} element @param {string} words */
export function setText(element, words) {
  const node = element.firstChild;
  if (!node) element.append(words);
  else if (node.nodeValue !== words) node.nodeValue = words;
}

/**
 * Replace an element's children. The keyboard stays on the control with the same `data-key`.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const focused = document.activeElement;
  const key = element.contains(focused) ? focused?.getAttribute("data-key") : null;
  element.replaceChildren(...nodes(children));
  const again = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}

/**
 * @param {string} classes Such as ".primary.block".
 * @param {Child} content
 * @param {() => unknown} click
 * @param {Record<string, any>} [attributes]
 */
export function button(classes, content, click, attributes = {}) {
  const key = typeof content === "string" ? content : undefined;
  const all = { type: "button", "data-key": key, click: () => click(), ...attributes };
  return h(`button.button${classes}`, all, content);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** Send a form as its button would. Safari 15 has no `requestSubmit`. @param {HTMLFormElement} form */
export function submit(form) {
  const sender = h("button", { hidden: true });
  form.append(sender);
  sender.click();
  sender.remove();
}
