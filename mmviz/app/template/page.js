// Links within the course keep the theme, and the theme switch keeps a shared setting.
const query = new URLSearchParams(location.search);
document.addEventListener("click", ({ target }) => {
  const link = target.closest?.("a[href]");
  if (!link || link.origin !== location.origin || !link.pathname.endsWith(".ipynb")) return;
  const params = new URLSearchParams(link.id === "mm-theme" ? query : link.search);
  const theme = new URLSearchParams(link.search).get("theme") ?? query.get("theme");
  if (theme) params.set("theme", theme);
  link.search = params;
});

// The page grows as figures load, so hold the linked section in view until the reader takes over.
const growth = new ResizeObserver(() => {
  const section = document.getElementById(location.hash.slice(1));
  (section ?? document.querySelector("[data-linked]"))?.scrollIntoView();
});
growth.observe(document.querySelector("main"));
for (const event of ["wheel", "pointerdown", "keydown"]) {
  addEventListener(event, () => growth.disconnect(), { once: true, capture: true });
}

// Scrolling formulas and tables need a tab stop. Nothing else in a cell does.
new ResizeObserver(() => {
  for (const node of document.querySelectorAll(".jp-Cell-inputWrapper, .jp-OutputArea-output")) {
    node.removeAttribute("tabindex");
  }
  for (const node of document.querySelectorAll("mjx-container[display], table")) {
    if (node.scrollWidth > node.clientWidth) node.tabIndex = 0;
  }
}).observe(document.querySelector("main"));

// Voila stops the kernel when the reader leaves, so a page restored by "Back" has none.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
