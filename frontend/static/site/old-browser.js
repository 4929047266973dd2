// Tells a browser that it is older than those served. It is a classic script in the language of
// 2015, so that it runs where the modules cannot.
{
  const script = /** @type {HTMLElement} */ (document.currentScript);
  // The last of the things that the pages need to reach Safari, Chrome and Firefox, in that order.
  const served =
    "inert" in HTMLElement.prototype &&
    CSS.supports("height", "1dvh") &&
    CSS.supports("selector(:has(a))");
  if (!served) {
    const notice = document.createElement("p");
    notice.className = "notice warning old-browser";
    notice.setAttribute("role", "alert");
    notice.textContent = script.getAttribute("data-message");
    document.body.insertBefore(notice, document.body.firstChild);
  }
}
