// The reader's place is a verse, which outlasts a reload, Back, and a change in the size of the text.

/** Verses, and the items of a list of them, such as a search's hits. */
const stops = () => [...document.querySelectorAll("main :is(.verse[id], ol > li):not(dialog *)")];

/** Where the part of the window that the bar does not cover starts. */
const topOfView = () => Math.max(document.querySelector(".bar, details.edition")?.getBoundingClientRect().bottom ?? 0, 0);

/** The first verse in view, unless the reader is at the page's top. */
export function verseInView() {
  const [all, top] = [stops(), topOfView()];
  const seen = all.find((verse) => verse.getBoundingClientRect().bottom > top + 1);
  return seen === all[0] ? undefined : seen;
}

/** @param {Element} verse */
export function isInView(verse) {
  const { top, bottom } = verse.getBoundingClientRect();
  return bottom > topOfView() && top < innerHeight;
}

/** Adds to what the browser keeps with this entry of its history. @param {object} facts @param {string} [address] */
export const noteInHistory = (facts, address) => history.replaceState({ ...history.state, ...facts }, "", address);

/** Which verse is at the top, and what share of it has gone by. @returns {{verse: number, share: number}} */
function place() {
  const seen = verseInView() ?? stops()[0];
  const { top = 0, height = 0 } = seen?.getBoundingClientRect() ?? {};
  return { verse: stops().indexOf(seen), share: (topOfView() - top) / (height || 1) };
}

/** @param {{verse: number, share: number} | undefined} noted @returns {boolean} whether the page has that place */
export function returnTo(noted = history.state?.place) {
  const verse = noted && stops()[noted.verse];
  if (!verse) return false;
  // The bar sticks, so it is in its last place only after a first move.
  for (let move = 0; move < 2; move++) {
    const { top, height } = verse.getBoundingClientRect();
    scrollBy(0, top + noted.share * height - topOfView());
  }
  return true;
}

/** @param {() => void} change one that moves the verses */
export function keepingPlace(change) {
  const noted = verseInView() && place();
  change();
  if (noted) returnTo(noted);
}

/** @param {() => void} onSettled called once the reader has stopped scrolling, and before they leave */
export function watchPlace(onSettled) {
  let timer = 0;
  const settle = () => {
    clearTimeout(timer);
    // A page that a script fills has no place until then, and must not lose the one that it will return to.
    if (stops().length) noteInHistory({ place: scrollY ? place() : undefined });
    onSettled();
  };
  addEventListener("scroll", () => (clearTimeout(timer), (timer = setTimeout(settle, 100))));
  // Turning a phone makes the lines longer or shorter.
  let width = innerWidth;
  addEventListener("resize", () => width !== (width = innerWidth) && returnTo());
  for (const type of ["click", "visibilitychange"]) document.addEventListener(type, settle, true);
}
