// What must happen before the page is first drawn. It is not a module, so that it does.
for (const name of ["size", "layout", "theme"]) {
  try {
    document.documentElement.dataset[name] = localStorage.getItem(`harness.${name}`) ?? "";
  } catch {
    // The browser allows no storage.
    document.documentElement.dataset[name] = "";
  }
}

// On a slow network a reader may choose verses before chapter.js comes. It asks for what it has missed.
{
  /** @type {Event[]} */
  const missed = [];
  /** @param {Event} event */
  const hold = (event) => (event.type === "click" ? /** @type {Element} */ (event.target).closest?.(".verse, .continued") : missed.length) && missed.push(event);
  for (const type of ["click", "keydown"]) addEventListener(type, hold);
  addEventListener("harness-live", (event) => {
    for (const type of ["click", "keydown"]) removeEventListener(type, hold);
    /** @type {CustomEvent<Event[]>} */ (event).detail.push(...missed);
  });
}
