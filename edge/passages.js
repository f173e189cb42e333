// /api/v1/passages and quartet spans: verses from more than one chapter.
import * as addresses from "./addresses.js";
import * as answers from "./answers.js";
import { numbers } from "./numbering/counterparts.js";
import { parse } from "./references/passage-lists.js";
import { compiled } from "./patterns.js";
import { parentsOf } from "./crypto/proof.js";
import { tooLong } from "./references/references.js";
import * as renumbering from "./numbering/renumbering.js";
import { PublishedSource } from "./scripture.js";
import * as spans from "./references/spans.js";
import { Problem, encode } from "./store.js";
import { ifReal } from "./references/suggestions.js";
import { mayNameTranslation, splitTranslation } from "./references/translations.js";
import { label } from "./references/written-spans.js";

/** @import { Call } from "./router.js" */
/** @import { CitedPassage, Passages, Span as QuartetSpan, Verse } from "./schemas.js" */
/** @import { Span } from "./references/spans.js" */
/** @import { Translation } from "./references/translations.js" */

/** `source` is the translation that was named if the site has it, and otherwise the one that was asked.
 * @typedef {{source: PublishedSource, cited: Span[], translation?: Translation}} Citation */

/** What a span covers of one chapter: the numbers that the source has, and those that it skips.
 * @typedef {{ref: string, verses: number[], missing: number[]}} Part */

/** @param {Call} call */
export async function respond(call) {
  const { source, cited, translation } = await readExactly(await PublishedSource.open(call.store, call.source), call.parts.given);
  // Which edition a name picks may change as the site gains editions.
  return answers.document({ ...call, source: source.id }, encode(await document(source, cited)), !translation);
}

/** As `read`, but what is unclear, or is in a translation that the site lacks, is refused.
 * @param {PublishedSource} asked @param {string} given */
export async function readExactly(asked, given) {
  const citation = await read(asked, given);
  needTranslation(citation);
  if (compiled(asked.site.grammar.passages.unclear).test(given)) {
    throw new Problem("unclear", { input: given, suggestion: ifReal(spans.join(citation.cited), citation.source.outline) });
  }
  return citation;
}

/** @param {Citation} citation */
export function needTranslation({ cited, translation }) {
  if (translation && !translation.source) throw new Problem("no_translation", { name: translation.name, suggestion: spans.join(cited) });
}

/** @param {PublishedSource} asked @param {string} given @returns {Promise<Citation>} */
export async function read(asked, given) {
  if (tooLong(given, asked.site)) throw new Problem("too_long");
  const { grammar, sources, default: first } = asked.site;
  if (asked.site.library && mayNameTranslation(given, grammar.passages)) await asked.store.includeAll();
  const [text, translation] = splitTranslation(given, grammar.passages, [asked.id, first, ...Object.keys(sources).sort()]);
  const source = translation?.source ? await PublishedSource.open(asked.store, translation.source) : asked;
  // People write in the language of the edition that they are reading, whichever they name.
  const { books, chapters, numbering } = source.outline;
  const outline = { ...asked.outline, books, chapters, numbering };
  return { source, cited: parse(text, asked.site, outline), translation };
}

/** @param {PublishedSource} source @param {Span[]} cited @returns {Promise<Passages>} */
export async function document(source, cited) {
  const passages = await cut(source, cited, source.site.limits.passageVerses);
  return {
    ref: spans.join(cited),
    display: cited.length > 1 ? label(cited, (book) => source.outline.books[book].name) : passages[0].display,
    source: source.id,
    count: passages.reduce((sum, { verses }) => sum + verses.length, 0),
    passages,
  };
}

/** @param {PublishedSource} source @param {Required<Span>} span @returns {Promise<QuartetSpan>} */
export async function quartetSpan(source, span) {
  const [{ display, verses }] = await cut(source, [span], source.site.limits.spanVerses);
  const { book } = verses[0];
  /** @param {number} chapter @param {number} verse */
  const end = (chapter, verse) => ({ chapter, verse, address: addresses.quartet(book.ordinal, chapter, verse) });
  const start = end(span.chapter, span.first);
  const closing = span.chapter === span.lastChapter ? "" : `${span.lastChapter}.`;
  return {
    address: `${start.address}-${closing}${span.last}`,
    scope: "span",
    display,
    book,
    start,
    end: end(span.lastChapter, span.last),
    count: verses.length,
    merkleRoot: await merkleRoot(verses.map((verse) => verse.sha256)),
    source: source.id,
    verses: verses.map((verse) => ({ ...verse, address: verse.quartet })),
  };
}

/** @param {string[]} level hashes in hex @returns {Promise<string>} */
export async function merkleRoot(level) {
  return level.length === 1 ? level[0] : merkleRoot(await parentsOf(level, level[level.length - 1]));
}

/** The limits are checked against the outline, before any chapter is read.
 * @param {PublishedSource} source @param {Span[]} cited @param {number} maxVerses */
async function cut(source, cited, maxVerses) {
  await checkAll(source, cited);
  const parts = cited.map((span) => byChapter(source, span));
  const held = parts.flat().filter(({ verses }) => verses.length);
  const refs = [...new Set(held.map(({ ref }) => ref))];
  const maxChapters = source.site.limits.passageChapters;
  if (refs.length > maxChapters || held.reduce((sum, { verses }) => sum + verses.length, 0) > maxVerses) {
    throw new Problem("too_large", { verses: maxVerses, chapters: maxChapters });
  }
  const chapters = Object.fromEntries(await Promise.all(refs.map(async (ref) => [ref, (await source.chapter(ref)).verses])));
  return cited.map((span, n) => passage(source, span, parts[n], chapters));
}

/** @param {PublishedSource} source @param {Span} span @returns {Part[]} */
export function byChapter(source, span) {
  return numbers(span.chapter, span.lastChapter).map((n) => {
    const ref = `${span.book}.${n}`;
    const { last = 0, missing = [] } = source.outline.chapters[ref] ?? {};
    const covered = numbers((n === span.chapter && span.first) || 1, (n === span.lastChapter && span.last) || last);
    return { ref, verses: covered.filter((v) => !missing.includes(v)), missing: covered.filter((v) => missing.includes(v)) };
  });
}

/** The first span's problem, with a suggestion only if it can mend the whole list.
 * @param {PublishedSource} source @param {Span[]} cited */
async function checkAll(source, cited) {
  const problems = [];
  for (const span of cited) problems.push(await check(source, span).catch((problem) => (problem instanceof Problem ? problem : Promise.reject(problem))));
  const first = problems.find(Boolean);
  if (!first) return;
  const mended = problems.map((problem, n) => (problem ? problem.values.suggestion : spans.format(cited[n])));
  throw new Problem(first.name, { ...first.values, suggestion: mended.every(Boolean) ? mended.join(",") : undefined });
}

/** A span across chapters may start or end at a number that the source skips, as a range may.
 * @param {PublishedSource} source @param {Span} span */
export async function check(source, span) {
  if (span.chapter === span.lastChapter) return renumbering.check(source, spans.ends(span)[0]);
  for (const end of spans.ends(span)) {
    source.check({ book: end.book, chapter: end.chapter });
    try {
      source.check(end);
    } catch (problem) {
      if (!(problem instanceof Problem) || renumbering.OUT_OF_RANGE.includes(problem.name)) throw problem;
    }
  }
  if (!byChapter(source, span).some(({ verses }) => verses.length)) {
    throw new Problem("skipped", { source: source.id, ref: spans.format(span) });
  }
}

/** @param {PublishedSource} source @param {Span} span @param {Part[]} parts @param {Record<string, Verse[]>} chapters
 * @returns {CitedPassage} */
function passage({ outline }, span, parts, chapters) {
  const found = {
    ref: spans.format(span),
    display: `${outline.books[span.book].name} ${spans.numbers(span, ":")}`,
    verses: parts.flatMap(({ ref, verses }) => (verses.length ? chapters[ref].filter(({ verse }) => verses.includes(verse)) : [])),
  };
  // Across chapters a number alone would not say which verse is meant.
  const skipped = parts.flatMap(({ ref, missing }) => (outline.chapters[ref] ? missing.map((n) => `${ref}.${n}`) : [ref]));
  const missing = parts.length === 1 ? parts[0].missing : skipped;
  return missing.length ? { ...found, missing } : found;
}
