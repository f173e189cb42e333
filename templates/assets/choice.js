// The chosen verses. The address and its entry in the history hold the whole state, and the marks and the panel follow them.
import { byId } from "./dom.js";
import { askedRange, numberOf } from "./fragment.js";
import { noteInHistory } from "./place.js";
import { blocksOf } from "./verse-blocks.js";

/** `fixed` is the id of the end that stays when the range is extended, and `latest` that of the verse chosen last.
 * `view` is the id of the button whose list the panel shows.
 * @typedef {{fixed?: string, latest?: string, isOpen?: boolean, view?: string}} Noted */

export const verses = /** @type {HTMLElement[]} */ ([...byId("chapter").querySelectorAll(".verse")]);

/** @type {Set<() => void>} */
const followers = new Set();
/** Whether the state came from Back or a reload, and not from the reader just now. */
let isRestored = false;

export function choice() {
  const { first, last } = askedRange();
  // A number within a bridge names the bridge's verse.
  const from = byId(`v${first}`)?.closest(".verse");
  const chosen = verses.filter((verse) => verse === from || (first <= numberOf(verse) && numberOf(verse) <= last));
  /** @type {Noted} */
  const noted = history.state?.choice ?? {};
  const ends = [chosen[0], chosen[chosen.length - 1]];
  const [fixed, moving] = ends[1]?.id === noted.fixed ? ends.reverse() : ends;
  const latest = chosen.find(({ id }) => id === noted.latest) ?? chosen[0];
  return { chosen, fixed, moving, latest, isOpen: Boolean(noted.isOpen && chosen.length), isRestored, view: noted.view };
}

/** Brings the page up to the state. @param {boolean} restored */
export function follow(restored) {
  isRestored = restored;
  const { chosen } = choice();
  for (const verse of verses) for (const block of blocksOf(verse)) block.classList.toggle("marked", chosen.includes(verse));
  for (const follower of followers) follower();
}

/** @param {() => void} follower */
export const onChoice = (follower) => followers.add(follower);

/** @param {Noted} noted @param {string} [address] */
export function change(noted, address) {
  noteInHistory({ choice: noted }, address);
  follow(false);
}

/** @param {HTMLElement} fixed @param {HTMLElement} moving */
export function choose(fixed, moving, latest = moving) {
  const numbers = new Set([fixed, moving].map(numberOf).sort((a, b) => a - b));
  change({ fixed: fixed.id, latest: latest.id, isOpen: true }, `#v${[...numbers].join("-")}`);
}

/** The verses stay marked. */
export const shut = () => change({ fixed: choice().fixed?.id });

export const clear = () => change({}, location.pathname + location.search);

/** @param {string | undefined} view */
export const noteView = (view) => noteInHistory({ choice: { ...history.state?.choice, view } });
