// The Verify button: checks verses, as a reader sees them, against the root that the page shows.
import * as addresses from "../../edge/addresses.js";
import { leafOf, walk } from "../../edge/proof.js";
import { make } from "./dom.js";
import { numberOf } from "./fragment.js";
import { _, digits, ngettext, withNodes } from "./messages.js";
import { draw } from "./proof.js";
import { file, here, homeOf, resolved } from "./site.js";
import { blocksOf, shownText } from "./verse-blocks.js";
import { hasHiddenWords, labelOf, shownRoot, withAdditions } from "./visible.js";

/** Verses of one chapter. Each is a `.verse` whose id ends in its number, with its label in an `a` and its text in a
 * `[data-ref]`.
 * @typedef {object} Passage
 * @property {string} chapter such as jn.3
 * @property {string} display the chapter's name, such as John 3
 * @property {Element} within holds these verses, and none of another passage
 * @property {HTMLElement[]} verses in the page's order
 * @property {{first?: number, last?: number}} [asked] the range that should be there, if it may be wider than `verses` */
/** @typedef {{root: string, compact: boolean, publisher?: string}} Edition */
/** @typedef {{n: number, ref: string, index?: number, path?: import("../../edge/proof.js").Walk}} Proved */
/** @typedef {{kind: string, n: number, passage: Passage}} Fault */
/** @typedef {{verses: {verse: number}[], bridges?: {first: number, last: number}[]}} ChapterDocument */

const MAX_VERSE = 255;
const OUTSIDE_THE_ROOT = "p.title[data-ref], h2[data-ref], .caller, .footnote, .parallel";
const FAULTS = {
  text: _("Text that does not lead to the root"),
  added: _("Added words"),
  hidden: _("Hidden words"),
  number: _("Shown under another number"),
  order: _("Repeated or out of order"),
  invented: _("Not in this edition"),
  absent: _("Absent from this page"),
};

/** Fetched only to explain a gap or an unusual number. @param {string} chapter */
const chapterDocument = async (chapter) => /** @type {ChapterDocument} */ (await file(addresses.chapter(chapter)));

/** Run it with a `reporter`, which words a failure to fetch the proofs.
 * @param {Passage[]} passages of this page's edition
 * @param {Edition} edition whose root gives way to one in the page's footer
 * @returns {Promise<import("./outcome.js").Outcome>} */
export async function verify(passages, edition) {
  const root = shownRoot() ?? edition.root;
  /** @type {Proved[]} */
  const proved = [];
  /** @type {Fault[]} */
  const faults = [];
  // One at a time, as a browser refuses too many requests at once.
  for (const passage of passages) {
    const own = await Promise.all(passage.verses.map((verse) => prove(verse, passage.chapter, { ...edition, root })));
    proved.push(...own);
    faults.push(...(await faultsOf(passage, own)));
  }

  const sentences = faults.length ? [_("Failed."), ...describe(faults, passages.length > 1)] : [success(proved.length)];
  const { publisher } = edition;
  const signed = publisher && !faults.length ? await (await import("./publisher.js")).isSigned(publisher, root) : undefined;
  if (signed === false) return { say: `${_("Failed.")} ${_("The publisher did not sign this root.")}`, tone: "bad", nodes: [] };
  if (passages.some(({ within }) => within.querySelector(OUTSIDE_THE_ROOT))) {
    sentences.push(_("Titles, headings and notes are outside the root, and were not checked."));
  }
  // A sound path beside a failure would read as a pass.
  const drawn = faults.length ? proved.find(({ path }) => path && !path.holds) : proved[0];
  const nodes = [
    make(
      "p",
      { class: "note" },
      _("The root is a fingerprint of the whole edition, which changes if one letter does."),
      " ",
      make("a", { href: homeOf(here) + addresses.STORAGE }, _("How this works")),
    ),
    ...(drawn?.path ? [draw(drawn.path, drawn.ref)] : []),
    make("p", { class: "note" }, ...withNodes(_("Checked against the root %(root)s"), { root: make("code", { dir: "ltr" }, root) })),
  ];
  if (publisher && !faults.length) {
    const key = make("code", { dir: "ltr" }, publisher);
    const words = signed ? withNodes(_("Signed by %(key)s"), { key }) : [_("The publisher’s signature could not be checked here.")];
    nodes.push(make("p", { class: "note" }, ...words));
  }
  return { say: sentences.join(" "), tone: faults.length ? "bad" : "good", nodes };
}

/** @param {number} count */
function success(count) {
  if (count === 1) return _("Verified. The text on this page leads to this edition’s root.");
  return ngettext("Verified. %(num)s verse leads to this edition’s root.", "Verified. All %(num)s verses lead to this edition’s root.", count);
}

/** Also marks the verses that have a fault. @param {Passage} passage @param {Proved[]} proved @returns {Promise<Fault[]>} */
async function faultsOf(passage, proved) {
  const added = withAdditions(passage.verses, passage.within);
  const faults = [];
  for (const [place, verse] of passage.verses.entries()) {
    const { n, path } = proved[place];
    const kinds = [];
    if (!path?.holds) kinds.push(path ? FAULTS.text : FAULTS.invented);
    if (added.has(verse)) kinds.push(FAULTS.added);
    if (blocksOf(verse).some(hasHiddenWords)) kinds.push(FAULTS.hidden);
    if (!(await hasItsNumber(verse, passage.chapter))) kinds.push(FAULTS.number);
    if (place && n <= proved[place - 1].n) kinds.push(FAULTS.order);
    verse.classList.toggle("failed", kinds.length > 0);
    faults.push(...kinds.map((kind) => ({ kind, n, passage })));
  }
  for (const n of await absentVerses(passage, proved)) faults.push({ kind: FAULTS.absent, n, passage });
  return faults;
}

/** Gives no path for a verse that the edition lacks.
 * @param {Element} verse @param {string} chapter @param {Edition} edition @returns {Promise<Proved>} */
async function prove(verse, chapter, { root, compact }) {
  const n = numberOf(verse);
  const ref = `${chapter}.${n}`;
  try {
    const proof = await (compact ? resolved : file)(addresses.proof(ref));
    if (!proof.path) throw new Error(proof.detail);
    const leaf = await leafOf({ ref, text: shownText(verse) });
    return { n, ref, index: proof.index, path: await walk(leaf, /** @type {import("../../edge/proof.js").MerklePath} */ (proof), root) };
  } catch (error) {
    if ((await chapterDocument(chapter)).verses.some((each) => each.verse === n)) throw error;
    return { n, ref };
  }
}

/** @param {Element} verse @param {string} chapter */
async function hasItsNumber(verse, chapter) {
  const [n, label] = [numberOf(verse), digits(labelOf(verse)?.textContent?.trim() ?? "")];
  if (label === digits(n)) return true;
  const { bridges = [] } = await chapterDocument(chapter);
  return bridges.some(({ first, last }) => first === n && label === digits(`${first}–${last}`));
}

/** The verses of the range that the edition has and the page lacks. @param {Passage} passage @param {Proved[]} proved */
async function absentVerses({ chapter, asked = {} }, proved) {
  const numbers = proved.map(({ n }) => n);
  const [first, last] = [Math.min(...numbers, asked.first || MAX_VERSE), Math.max(...numbers, asked.last || 1)];
  const gaps = Array.from({ length: MAX_VERSE }, (_, n) => n + 1).filter((n) => first <= n && n <= last && !numbers.includes(n));
  if (!gaps.length) return [];
  const listed = (await chapterDocument(chapter)).verses.map(({ verse }) => verse);
  // No hash covers that list. But proofs give each verse's place in the tree, and neighbours have none between them.
  return gaps.filter((n) => {
    const [below, above] = [proved.findLast((each) => each.n < n), proved.find((each) => each.n > n)];
    if (!below?.path?.holds || !above?.path?.holds) return listed.includes(n);
    const cut = Number(above.index) - Number(below.index) - 1;
    const admitted = listed.filter((other) => below.n < other && other < above.n);
    return admitted.length === cut ? admitted.includes(n) : cut > 0;
  });
}

/** "Added words: verses 16, 18." @param {Fault[]} faults @param {boolean} withChapters */
function describe(faults, withChapters) {
  /** @param {Fault} fault */
  const nameOf = ({ n, passage }) => digits(withChapters ? `${passage.display}:${n}` : n);
  return Object.values(FAULTS).flatMap((fault) => {
    const names = [...new Set(faults.filter(({ kind }) => kind === fault).map(nameOf))];
    const values = { fault, verses: names.join(", ") };
    return names.length ? [ngettext("%(fault)s: verse %(verses)s.", "%(fault)s: verses %(verses)s.", names.length, values)] : [];
  });
}
