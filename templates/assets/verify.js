// The Verify button: checks verses, as a reader sees them, against the root that the page shows.
import * as addresses from "../../edge/addresses.js";
import { holdsRun, leafOf, walk } from "../../edge/crypto/proof.js";
import { absentVerses } from "./absent.js";
import { APPARATUS, unlistedApparatus } from "./apparatus.js";
import { make } from "./dom.js";
import { numberOf } from "./fragment.js";
import { foreignElements } from "./markup.js";
import { _, digits, ngettext, withNodes } from "./messages.js";
import { draw } from "./proof.js";
import { file, here, homeOf, resolved } from "./site.js";
import { labelOf, shownText } from "./verse-blocks.js";
import { additions, hasHiddenWords, shownRoot, verseAt } from "./visible.js";

/** @import { MerklePath, Walk } from "../../edge/crypto/proof.js" */

/** Verses of one chapter. Each is a `.verse` whose id ends in its number, with its label in an `a` and its text in a
 * `[data-ref]`.
 * @typedef {object} Passage
 * @property {string} chapter such as jn.3
 * @property {string} display the chapter's name, such as John 3
 * @property {Element} within holds these verses, and none of another passage. All of it is checked.
 * @property {Element[]} verses those that the reader chose, in the page's order
 * @property {{first?: number, last?: number}} asked the range that must be there, if it may be wider than `verses` */
/** @typedef {{root: string, compact: boolean, publisher?: string}} Edition */
/** @typedef {{n: number, ref: string, proof?: MerklePath, path?: Walk}} Proved */
/** @typedef {{kind: string, n: number, passage: Passage}} Fault */
/** @typedef {{verses: {verse: number}[], bridges?: {first: number, last: number}[]}} Chapter */

const FAULTS = {
  text: _("Text that does not lead to the root"),
  added: _("Added words"),
  hidden: _("Hidden words"),
  markup: _("Altered formatting"),
  number: _("Shown under another number"),
  order: _("Repeated or out of order"),
  invented: _("Not in this edition"),
  absent: _("Absent from this page"),
};

/** Fetched only to explain an unusual number. @param {string} chapter */
const chapterDocument = async (chapter) => /** @type {Chapter} */ (await file(addresses.chapter(chapter)));

/** Run it with a `reporter`, which words a failure to fetch the proofs.
 * @param {Passage[]} passages of this page's edition
 * @param {string} named the chosen verses, as a reader cites them
 * @param {Edition} edition whose root gives way to one in the page's footer
 * @returns {Promise<import("./outcome.js").Outcome>} */
export async function verify(passages, named, edition) {
  const root = shownRoot() ?? edition.root;
  /** @type {Proved[]} */
  const proved = [];
  /** @type {Fault[]} */
  const faults = [];
  // One at a time, as a browser refuses too many requests at once.
  for (const passage of passages) {
    const own = await proveEach(passage.verses, passage.chapter, { ...edition, root });
    proved.push(...own);
    faults.push(...(await faultsOf(passage, own, { ...edition, root })));
  }

  const success = _("Verified. The words of %(passage)s on this page lead to this edition’s root.", { passage: named });
  const sentences = faults.length ? [_("Failed."), ...describe(faults, passages.length > 1)] : [success];
  const { publisher } = edition;
  const signed = publisher && !faults.length ? await (await import("./publisher.js")).isSigned(publisher, root) : undefined;
  if (signed === false) return { say: `${_("Failed.")} ${_("The publisher did not sign this root.")}`, tone: "bad", nodes: [] };
  const hasApparatus = passages.some(({ within }) => within.querySelector(APPARATUS));
  // A sound path beside a failure would read as a pass.
  const drawn = faults.length ? proved.find(({ path }) => path && !path.holds) : proved[0];
  const nodes = [
    ...(hasApparatus ? [make("p", { class: "note unchecked" }, _("Titles, headings and notes are outside the root, and were not checked."))] : []),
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

/** Of all that the passage's element shows. Also marks the verses that have a fault.
 * @param {Passage} passage @param {Proved[]} chosen @param {Edition} edition @returns {Promise<Fault[]>} */
async function faultsOf(passage, chosen, edition) {
  const { chapter, within } = passage;
  const verses = [...within.querySelectorAll(".verse")];
  const isSound = verses.length > chosen.length && (await isOneRun(verses, chapter, edition));
  const proved = isSound || verses.length === chosen.length ? chosen : await proveEach(verses, chapter, edition);
  const added = [...additions(within), ...(await unlistedApparatus(within, chapter))].map((node) => verseAt(node, verses));
  const foreign = foreignElements(within).map((element) => verseAt(element, verses));
  const faults = [];
  for (const [place, verse] of verses.entries()) {
    const n = numberOf(verse);
    const kinds = [];
    if (!isSound && !proved[place].path?.holds) kinds.push(proved[place].path ? FAULTS.text : FAULTS.invented);
    if (added.includes(verse)) kinds.push(FAULTS.added);
    if (hasHiddenWords(verse, within)) kinds.push(FAULTS.hidden);
    if (!kinds.length && foreign.includes(verse)) kinds.push(FAULTS.markup);
    if (!(await hasItsNumber(verse, chapter))) kinds.push(FAULTS.number);
    if (place && n <= numberOf(verses[place - 1])) kinds.push(FAULTS.order);
    verse.classList.toggle("failed", kinds.length > 0);
    faults.push(...kinds.map((kind) => ({ kind, n, passage })));
  }
  const absent = await absentVerses(passage, proved, (ref, text) => prove(ref, text, edition));
  return [...faults, ...absent.map((n) => ({ kind: FAULTS.absent, n, passage }))];
}

/** @param {Element} verse @param {string} chapter */
const shownAs = (verse, chapter) => ({ ref: `${chapter}.${numberOf(verse)}`, text: shownText(verse) });

/** Two proofs show that a whole chapter is sound. @param {Element[]} verses @param {string} chapter @param {Edition} edition */
async function isOneRun(verses, chapter, edition) {
  const [first, last] = await proveEach([verses[0], verses[verses.length - 1]], chapter, edition);
  const leaves = await Promise.all(verses.map((verse) => leafOf(shownAs(verse, chapter))));
  return Boolean(first.proof && last.proof && (await holdsRun(leaves, first.proof, last.proof, edition.root)));
}

/** @param {Element[]} verses @param {string} chapter @param {Edition} edition */
const proveEach = (verses, chapter, edition) =>
  Promise.all(verses.map((verse) => shownAs(verse, chapter)).map(({ ref, text }) => prove(ref, text, edition)));

/** Gives no path for a verse that the edition lacks.
 * @param {string} ref @param {string} text @param {Edition} edition @returns {Promise<Proved>} */
async function prove(ref, text, { root, compact }) {
  const [book, chapter, number] = ref.split(".");
  const n = Number(number);
  try {
    const proof = /** @type {MerklePath & {detail?: string}} */ (await (compact ? resolved : file)(addresses.proof(ref)));
    if (!proof.path) throw new Error(proof.detail);
    return { n, ref, proof, path: await walk(await leafOf({ ref, text }), proof, root) };
  } catch (error) {
    if ((await chapterDocument(`${book}.${chapter}`)).verses.some((each) => each.verse === n)) throw error;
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
