// The left and right arrows turn to the chapter before and after.

/** @param {KeyboardEvent} event */
export function turnOnArrow(event) {
  const keys = document.dir === "rtl" ? ["ArrowRight", "ArrowLeft"] : ["ArrowLeft", "ArrowRight"];
  const relation = ["prev", "next"][keys.indexOf(event.key)];
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  const isTyping = /** @type {Element} */ (event.target).closest("input, select, textarea");
  // Someone who has zoomed in needs the arrows to move about.
  if (!relation || modified || isTyping || (visualViewport?.scale ?? 1) > 1) return;
  /** @type {HTMLElement | null} */ (document.querySelector(`a[rel=${relation}]`))?.click();
}
