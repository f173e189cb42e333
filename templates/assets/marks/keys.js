// Where a reader's marks are. Every chapter loads this, to learn whether it needs the rest.

/** Each mark has a key of its own, so that two tabs never write over each other. Sites on one host differ by their paths. */
export const PREFIX = `harness.mark:${document.body.dataset.path} `;

/** Throws where the browser allows no storage. */
export const markKeys = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));

export function hasMarks() {
  try {
    return markKeys().length > 0;
  } catch {
    return false;
  }
}

/** @param {() => unknown} listener called when the marks may have changed elsewhere */
export function onOtherTabs(listener) {
  addEventListener("storage", ({ key }) => (!key || key.startsWith(PREFIX)) && listener());
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
}
