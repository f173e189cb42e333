// A heading inside a verse cuts it into blocks. The first is the `.verse`, and each later one is a `.continued`.

/** @param {Element} verse @returns {Element[]} */
export function blocksOf(verse) {
  const all = [...(verse.closest("#chapter")?.querySelectorAll(".verse, .continued") ?? [])];
  const later = all.slice(all.indexOf(verse) + 1);
  const end = later.findIndex((block) => block.matches(".verse"));
  return [verse, ...(end < 0 ? later : later.slice(0, end))];
}

/** @param {Element} verse */
export const labelOf = (verse) => verse.querySelector(":scope > a");

/** The text that is hashed. @param {Element} verse */
export const shownText = (verse) => blocksOf(verse).map((block) => block.querySelector("[data-ref]")?.textContent ?? "").join("");
