// Tells a reference from prose that looks like one. A missed link costs less than a false one.

/** @import { Name } from "./names.js" */

/** @param {string} words */
const setOf = (words) => new Set(words.split(" "));

/** Names that are also everyday words, or abbreviations of other things. */
const EVERYDAY = setOf(
  "job numbers mark acts act judges wisdom song songs is am so he re ex mar col num rev gen est pro mic lam gal " +
    "pr ac ml mi na la ho ti pp es bar sir man dag",
);
const BEFORE_A_TIME = setOf("is am so he re mar est mi");
/** Books whose names people have. */
const PEOPLE = setOf("js rt ezr et jb dn jl am jnh mi mt mk lk jn tt jm jd jdt sus");

const CLOCK = /^\s?(?:[ap]\.?m|o.clock|uhr)\b/i;
const UNIT = /^\s?(?:[%°€$]|(?:[ckm]m|k?g|[kmg]b|x|ft|percent|million|centuries|people|(?:second|minute|hour|day|week|month|year|time|mile|point|dollar)s?)\b)/i;
const PLURAL = /^\s+\p{Ll}+s\b/u;
const CITING_BEFORE = /(?:[([（]|(?<!\p{L})(?:in|see|read|reading|cf\.?|compare|en|em|dans|voir|lee|siehe|vgl\.|в|см\.)\s)\s*$/iu;
const CITING_AFTER = /^\s+(?:says|tells|teaches|records|describes|reminds|verses?|KJV|[NE][IS]V)\b/;
/** What may follow a number that counts nothing. */
const PHRASE_ENDS = /^(?:\s*(?:$|[^\s\p{L}\d])|\s+(?:\p{Lu}|(?:we|he|it|the|is|was|are|as|where|when|that|for|to|with|and(?!\s\d))\s))/u;

/** Whether numbers after a reference go on with its list. @param {boolean} hasVerse
 * @param {boolean} isLaterVerse after a comma @param {string} after */
export function isListItem(hasVerse, isLaterVerse, after) {
  if (CLOCK.test(after)) return false;
  const countsNothing = !UNIT.test(after) && (PHRASE_ENDS.test(after) || (isLaterVerse && !PLURAL.test(after)));
  return hasVerse || countsNothing || CITING_AFTER.test(after) || /^\s+(?:and|&)\s+\d/.test(after);
}

/** @param {Name} name @param {string} numbers as written, up to any comma of a list
 * @param {string} before the text before the name @param {string} after the text after the numbers
 * @param {boolean} listed whether it comes straight after another reference @param {string} moreEveryday those of its language */
export function isReference({ book, full, key, written }, numbers, before, after, listed, moreEveryday) {
  // An address, a file's name or a mention, as in example.org/john3 or @john3.
  if (CLOCK.test(after) || (!listed && /(?:[/\\@#_=]|\w\.)$/.test(before)) || /^(?:[@_]|\.[a-z]|\/(?!(?:\d ?)?\p{L}+\.? \d))/u.test(after)) return false;
  const lowerCase = /^\p{Ll}/u.test(written);
  const spelt = full || key.length > 4;
  const everyday = EVERYDAY.has(key) || setOf(moreEveryday).has(key);
  const alone = !before.trim() && !after.trim();
  const countsNothing = PHRASE_ENDS.test(after) || (!everyday && !PLURAL.test(after));
  const cited = CITING_AFTER.test(after) || ((listed || CITING_BEFORE.test(before)) && countsNothing);

  if (/^\d+\s?[:章篇장편]/.test(numbers)) {
    if (lowerCase) return full || (key.length > 2 && !everyday) || /^(?:jn|ps)$/.test(key);
    const mayBeATime = BEFORE_A_TIME.has(key) && /^(?:1?\d|2[0-3]):[0-5]\d$/.test(numbers);
    return !mayBeATime || cited || alone;
  }
  // An abbreviation in capitals is an acronym, as in ISA 3.1.
  if (UNIT.test(after) || (!spelt && /^\p{Lu}+\.?$/u.test(written))) return false;
  const dotted = written.endsWith(".");
  // With a dot or a comma, it may be a decimal or a version.
  if (/^\d+[.,]/.test(numbers)) {
    if (lowerCase) return full && !everyday;
    return !everyday || (full ? cited || (key === "acts" && countsNothing) : dotted && cited);
  }
  // What is left is a chapter alone.
  if (/^\d/.test(key)) return true;
  if (everyday) return !lowerCase && (full ? cited || (alone && key !== "job") : listed);
  if (dotted) return !full && !lowerCase && (cited || PHRASE_ENDS.test(after));
  const distinct = written === "Ps" || (spelt && !PEOPLE.has(book.id));
  return lowerCase ? spelt && (alone || (distinct && countsNothing)) : distinct || cited || alone;
}
