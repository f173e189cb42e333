// Turns what lectionaries write into a plain list: two numbers for a psalm, verses in brackets, and stops between verses.
import { allMatches, compiled, rewrite } from "../patterns.js";
import { Problem } from "../store.js";

/** @import { PlainFormGrammar } from "../schemas.js" */

const GREEK_PSALM_NUMBERS = ["lxx", "vul", "rsc", "rso"];
/** Hebrew and Greek numbers, where the Greek psalm's verses start elsewhere. */
const UNALIGNED = ["10 9", "115 113", "116 115"];

/** "Psalm 46(45)" has the Hebrew number and the Greek one, in either order. The edition's own is kept.
 * @param {string} text @param {PlainFormGrammar} grammar @param {string | undefined} scheme that of the edition's Psalms
 * @param {(before: string) => boolean} isInPsalms */
export function onePsalmNumber(text, grammar, scheme, isInPsalms) {
  return text.replace(compiled(grammar.twoPsalms, "g"), (written, one, gap, other, start) => {
    if (!isInPsalms(text.slice(0, start))) return written;
    // In "Psalms 42 [43]" the next psalm is optional. With round brackets it may be either.
    const mayBeOptional = Number(other) === Number(one) + 1 && gap.length > 1 && !/^ ?(?:[:.] ?|,)\d/.test(text.slice(start + written.length));
    if (mayBeOptional) return gap.endsWith("[") ? `${one},${other}` : written;
    const [greek, hebrew] = [Number(one), Number(other)].sort((a, b) => a - b);
    const arePair = hebrew >= 10 && hebrew <= 147 && (hebrew - greek === 1 || (hebrew - greek === 2 && [115, 116].includes(hebrew)));
    if (!arePair) return written;
    if (!GREEK_PSALM_NUMBERS.includes(scheme ?? "")) return String(hebrew);
    return UNALIGNED.includes(`${hebrew} ${greek}`) ? written : String(greek);
  });
}

/** Verses in brackets are read with the rest. @param {string} text @param {PlainFormGrammar} grammar */
export function withOptionalVerses(text, grammar) {
  if (!/[()[\]]/.test(text) || allMatches(compiled(grammar.secondNumbers, "g"), text).some(mayBeTheSameVerses)) return text;
  return rewrite(text, grammar.optionalVerses);
}

/** Commentaries put another numbering's verses in brackets: "Psalm 51:10 (12)", "Joel 2:28-29 [3:1-2]".
 * @param {RegExpExecArray} found */
function mayBeTheSameVerses({ groups = {} }) {
  const { first, last = first, otherChapter, otherFirst, otherLast = otherFirst } = groups;
  const isAsLong = Number(last) - Number(first) === Number(otherLast) - Number(otherFirst);
  return isAsLong && (first === last || Boolean(otherChapter) || Number(otherFirst) <= Number(last));
}

/** After a colon, stops or slashes part verses for as long as the numbers rise: "72:1-2.7-8", but not "52:13-53.12".
 * "Mark 7:1-8.14" may as well end in chapter 8, so it is refused.
 * @param {string} text @param {PlainFormGrammar} grammar */
export function withoutStops(text, grammar) {
  return text.replace(compiled(grammar.dottedVerses, "g"), (written, chapter, verses) => {
    if (!/[./]/.test(verses)) return written;
    const numbers = /** @type {string} */ (verses).split(/\D+/).filter(Boolean).map(Number);
    const repeatsChapter = new RegExp(`^[^.]*, ?${chapter}\\.`).test(verses);
    if (repeatsChapter || numbers.some((number, n) => number < numbers[n - 1])) return written;
    if (/^ ?\d+-\d+\.\d+$/.test(verses) && numbers[1] === Number(chapter) + 1) throw new Problem("stop", { input: written });
    return `${chapter}:${verses.replace(/[./]/g, ",")}`;
  });
}
