// What the browser remembers for the reader. Where it allows no storage, it remembers nothing.

/** @param {string} name @param {string} value */
export function remember(name, value) {
  try {
    localStorage.setItem(`harness.${name}`, value);
  } catch {}
}

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`harness.${name}`);
  } catch {
    return null;
  }
}

/** Sites under different paths of one host share its storage. */
export const PLACE = `place:${document.body.dataset.path}`;

/** The editions that were last read, the latest first. */
export const RECENT = `recent:${document.body.dataset.path}`;

/** @param {string} name */
export const recallList = (name) => recall(name)?.split(" ").filter(Boolean) ?? [];

/** The first verse that the bar does not cover, unless the reader is at the chapter's top. */
export function verseInView() {
  const verses = [...document.querySelectorAll("#chapter .verse")];
  const top = Math.max(document.querySelector(".bar")?.getBoundingClientRect().bottom ?? 0, 0);
  const seen = verses.find((verse) => verse.getBoundingClientRect().bottom > top);
  return seen === verses[0] ? undefined : seen?.id.slice(1);
}
