// Reads a search query as terms.
import { rewrite } from "../../../../edge/patterns.js";
import { Problem } from "../../../../edge/store.js";

/** @import { Index } from "./word-index.js" */
/** @import { SearchIndex } from "../../../../edge/schemas.js" */

/** A word, a phrase in quotes, or a run of characters in a script without spaces.
 * Unless a word is `alone`, an old spelling may be meant as it is printed, as in "borne againe".
 * `pairs` has a word with each of its neighbours, as the text may write the two as one.
 * `maxReads` is its share of the shards of places that a request may read.
 * @typedef {{quoted: boolean, forms: string[], typed: string[], prefix: boolean, alone: boolean, pairs: string[][],
 *   maxReads: number}} Term */

/** A folded word, and where it is in the query. @typedef {[form: string, start: number, end: number]} Span */

const QUOTATION_MARK = /["“”„«»「」]/;
const HYPHEN = /^[-\u2010\u2011]$/;
const REFERENCE = String.raw`(?:[1-3] ?)?\p{L}+\.? ?\d+:\d+(?:[-–]\d+)?(?:,? \(?[A-Z]{2,5}\)?)?`;
const CITATION = new RegExp(String.raw`^${REFERENCE}:? | [-–—(]? ?${REFERENCE}[).]*$`, "gu");
// Of a pasted verse, so many words are sought, or so many characters in a script without spaces.
const [PASTED_WORDS, PASTED_CHARACTERS] = [16, 60];

/** One word as a term. @param {string} form @param {boolean} quoted for that very form alone @returns {Term} */
export const wordTerm = (form, quoted, typed = form) => ({ quoted, forms: [form], typed: [typed], prefix: false, alone: false, pairs: [], maxReads: 1 });

/** Without words such as "what does the Bible say about", or the reference that came with a pasted verse.
 * @param {string} query @param {SearchIndex} table */
export function wordsSought(query, { question }) {
  const spaced = query.replace(/\s+/g, " ");
  const verse = /\d:\d/.test(spaced) ? spaced.replace(CITATION, "") : spaced;
  const sought = (verse.split(" ").length > 3 ? verse : spaced).replace(new RegExp(question, "giu"), "");
  return /[\p{L}\p{N}]/u.test(sought) ? sought : query;
}

/** @param {Index} index @param {string} query */
export async function readTerms(index, query) {
  const plain = rewrite(query, index.table.contractions).replace(/(?<=\b\d{1,3})(?:,\d{3})+\b/g, (groups) => groups.replaceAll(",", ""));
  const parts = plain.replace(/^['‘](.+)['’]$/s, '"$1"').split(QUOTATION_MARK);
  const byPart = await Promise.all(parts.map((part, n) => termsOf(index, part, n % 2 === 1 && n < parts.length - 1)));
  const maxWords = index.source.site.limits.words;
  let terms = distinct(byPart.flat());
  if (!terms.length) throw new Problem("empty_query");
  if (countWords(index, terms) > maxWords) terms = longest(distinct(await termsOf(index, parts.join(" "), false)));
  terms[0].alone = terms.length === 1;
  shareReads(terms, maxWords - countWords(index, terms));
  return shortened(terms);
}

/** @param {Index} index @param {string} text @param {boolean} quoted */
async function termsOf(index, text, quoted) {
  /** @type {Term[]} */
  const terms = [];
  let runEnd = -1;
  for (const [form, start, end] of await withHyphensJoined(index, text)) {
    const unspaced = index.words.unspaced.test(form);
    if (!terms.length || !(quoted || (unspaced && start === runEnd))) terms.push({ ...wordTerm(form, quoted), forms: [], typed: [] });
    const term = terms[terms.length - 1];
    term.forms.push(form);
    term.typed.push(text.slice(start, end));
    term.prefix = !quoted && !unspaced && text[end] === "*";
    runEnd = unspaced ? end : -1;
  }
  return terms;
}

/** The index has "Beth-lehem" and "Bethlehem" as one word. @param {Index} index @param {string} text @returns {Promise<Span[]>} */
async function withHyphensJoined(index, text) {
  /** @type {Span[][]} */
  const groups = [];
  let lastEnd = 0;
  for (const span of index.words.spans(text)) {
    if (groups.length && HYPHEN.test(text.slice(lastEnd, span[1]))) groups[groups.length - 1].push(span);
    else groups.push([span]);
    lastEnd = span[2];
  }
  const joined = groups.map((spans) => /** @type {Span} */ ([spans.map(([form]) => form).join(""), spans[0][1], spans[spans.length - 1][2]]));
  const entries = await Promise.all(groups.map((spans, n) => spans.length > 1 && index.entry(joined[n][0])));
  return groups.flatMap((spans, n) => (entries[n] ? [joined[n]] : spans));
}

/** @param {Term[]} terms */
const distinct = (terms) => [...new Map(terms.map((term) => [`${term.quoted} ${term.prefix} ${term.forms}`, term])).values()];

/** A run of characters is one. @param {Index} index @param {Term[]} terms */
const countWords = (index, terms) => terms.reduce((count, { forms }) => count + (forms.filter((form) => !index.words.unspaced.test(form)).length || 1), 0);

/** The longest words are the rarest, and are enough to tell a verse. They keep their order. @param {Term[]} terms */
function longest(terms) {
  const size = (/** @type {Term} */ term) => term.forms.join("").length;
  const kept = [...terms].sort((a, b) => size(b) - size(a)).slice(0, PASTED_WORDS);
  return terms.filter((term) => kept.includes(term));
}

/** @param {Term[]} terms */
function shortened(terms) {
  let left = PASTED_CHARACTERS;
  return terms.flatMap((term) => {
    const count = Math.min(left, term.forms.length);
    left -= count;
    return count ? [{ ...term, forms: term.forms.slice(0, count), typed: term.typed.slice(0, count) }] : [];
  });
}

/** A short query has reads to spare. They go to its prefixes, or else to joining and splitting its words.
 * @param {Term[]} terms @param {number} spare */
function shareReads(terms, spare) {
  const prefixes = terms.filter((term) => term.prefix);
  for (const term of prefixes) term.maxReads += Math.floor(spare / prefixes.length);
  if (prefixes.length || spare < terms.length) return;
  terms.forEach((term, n) => {
    term.maxReads += 1;
    const both = [terms[n - 1], term];
    if (n === 0 || both.some((each) => each.quoted || each.forms.length > 1)) return;
    for (const each of both) each.pairs.push(both.map(({ forms }) => forms[0]));
  });
}
