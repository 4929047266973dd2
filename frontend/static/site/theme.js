// A classic script, run before the first paint so that a chosen theme never flashes.
// It cannot import storage.js, so it keeps its one value itself.
try {
  const theme = localStorage.getItem("theme");
  if (theme) document.documentElement.dataset.theme = theme;
} catch {
  // Storage is off: the device's own setting decides.
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest("[data-switch-theme]"))) return;
  const root = document.documentElement;
  root.dataset.theme = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
  try {
    localStorage.setItem("theme", root.dataset.theme);
  } catch {
    // Storage is off: the choice lasts for this page.
  }
});
