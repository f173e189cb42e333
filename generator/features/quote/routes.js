// /api/v1/quote: whether a quotation is scripture, and from the place that it cites.
import * as answers from "../../../edge/answers.js";
import * as passages from "../../../edge/passages.js";
import { Index } from "../search/resolver/word-index.js";
import { Inquiry } from "./resolver/inquiry.js";
import { leaves } from "./resolver/places.js";
import { parseBook } from "../../../edge/references/references.js";
import { PublishedSource } from "../../../edge/scripture.js";
import * as spans from "../../../edge/references/spans.js";
import { Problem, encode, unlessRefused } from "../../../edge/store.js";

/** @import { Cited, Finding } from "./resolver/inquiry.js" */
/** @import { Call } from "../../../edge/router.js" */
/** @import { QuoteCheck, Verse } from "../../../edge/schemas.js" */
/** @import { Span } from "../../../edge/references/spans.js" */

/** @param {Call} call */
export async function quote(call) {
  const answer = await check(await PublishedSource.open(call.store, call.source), call.query.get("text") ?? "", call.query.get("ref"));
  return answers.document({ ...call, source: answer.source }, encode(answer));
}

/** Throws a Problem for a text that is empty or too long, and for a translation that the site lacks.
 * @param {PublishedSource} source @param {string} text @param {string} [ref] @returns {Promise<QuoteCheck>} */
async function check(source, text, ref) {
  if ([...text].length > source.site.limits.quoteCharacters) throw new Problem("long_quote");
  const cited = ref && /[^ ]/.test(ref) ? await readCitation(source, ref) : { source, spans: [], leaves: [], fault: "" };
  const inquiry = await Inquiry.open(cited, await Index.open(cited.source), text);
  return document(cited, await inquiry.best());
}

/** @param {PublishedSource} asked @param {string} ref @returns {Promise<Cited>} */
async function readCitation(asked, ref) {
  /** @param {unknown} problem */
  function faultOf(problem) {
    if (!(problem instanceof Problem)) throw problem;
    return answers.fill(asked.site.problems[problem.name].detail, problem.values);
  }
  let citation;
  try {
    citation = await passages.read(asked, ref);
  } catch (problem) {
    const fault = faultOf(problem);
    return (await unlessRefused(wholeBook(asked, ref))) ?? { source: asked, spans: [], leaves: [], fault };
  }
  passages.needTranslation(citation);
  const { source, translation } = citation;
  const namesEdition = Boolean(translation);
  const cited = citation.cited.map((span) => fromStartOfBridge(source, span));
  try {
    for (const span of cited) await passages.check(source, span);
  } catch (problem) {
    return { source, spans: cited, leaves: [], fault: faultOf(problem), namesEdition };
  }
  return { source, spans: cited, leaves: cited.map((span) => leaves(source, span)), fault: "", namesEdition };
}

/** Where an edition joins verses 3 and 4, it is right to cite either for any of their words.
 * @param {PublishedSource} source @param {Span} span @returns {Span} */
function fromStartOfBridge(source, span) {
  const start = source.bridgeStart(`${span.book}.${span.chapter}`, span.first ?? 0);
  return start ? { ...span, first: start } : span;
}

/** @param {PublishedSource} source @param {string} name @returns {Promise<Cited>} */
async function wholeBook(source, name) {
  const book = parseBook(name, source.site, source.outline);
  source.check({ book });
  const chapters = Object.keys(source.outline.chapters).flatMap((ref) => (ref.startsWith(`${book}.`) ? Number(ref.split(".")[1]) : []));
  const span = { book, chapter: chapters[0], lastChapter: chapters[chapters.length - 1] };
  return { source, spans: [span], leaves: [leaves(source, span)], fault: "" };
}

/** @param {Cited} cited @param {Finding | undefined} finding @returns {QuoteCheck} */
function document(cited, finding) {
  const { verses = [], differences = [], omitted = [] } = finding?.match ?? {};
  const source = verses[0]?.source ?? cited.source.id;
  const names = new Map(verses.map(({ book }) => [book.id, book.name]));
  const found = spansOf(verses, cited.source);
  const displayOf = (/** @type {Span} */ span) => `${names.get(span.book)} ${spans.numbers(span, ":")}`;
  const display = found.map(displayOf).join("; ");
  const [last = ""] = spansOf(verses.slice(-1), cited.source).map(displayOf);
  const [verdict, name] = verdictOf(cited, finding, source);
  const message = answers.fill(cited.source.site.quoting.messages[name], { display, source, last });
  return {
    verdict,
    message: cited.fault ? `${cited.fault} ${message}` : message,
    cited: spans.join(cited.spans) || null,
    ref: spans.join(found) || null,
    display: display || null,
    source,
    verses,
    differences,
    omitted,
  };
}

/** The verdict, and the name of its message.
 * @param {Cited} cited @param {Finding | undefined} finding @param {string} source @returns {[QuoteCheck["verdict"], string]} */
function verdictOf(cited, finding, source) {
  if (!finding) return ["not_found", "not_found"];
  const isAltered = finding.match.differences.length > 0;
  if ((cited.spans.length || cited.fault) && !finding.isCited) {
    const place = source === cited.source.id ? placeOf(finding.match.verses, cited) : "elsewhere";
    return isAltered ? ["altered", `altered_${place}`] : ["elsewhere", place];
  }
  if (isAltered) return ["altered", "altered"];
  return source === cited.source.id ? ["exact", "exact"] : ["elsewhere", "other_edition"];
}

/** How verses that are not all cited lie to those that are. @param {Verse[]} verses @param {Cited} cited */
function placeOf(verses, { source, leaves: ranges }) {
  const positions = verses.map(({ book, chapter, verse }) => source.position(`${book.id}.${chapter}`, verse));
  const areCited = positions.map((at) => ranges.some(({ start, stop }) => start <= at && at < stop));
  if (!areCited.includes(true) || !areCited.includes(false)) return "elsewhere";
  return areCited[0] ? "runs_on" : "starts_earlier";
}

/** Verses that follow one another make one span, across a chapter's end too. @param {Verse[]} verses @param {PublishedSource} source */
function spansOf(verses, { outline }) {
  /** @type {Span[]} */
  const found = [];
  for (const { book: { id: book }, chapter, verse } of verses) {
    const span = found.at(-1);
    const [chapterBefore, verseBefore] = verse > 1 ? [chapter, verse - 1] : [chapter - 1, outline.chapters[`${book}.${chapter - 1}`]?.last];
    if (span?.book === book && span.lastChapter === chapterBefore && span.last === verseBefore) {
      Object.assign(span, { lastChapter: chapter, last: verse });
    } else found.push({ book, chapter, lastChapter: chapter, first: verse, last: verse });
  }
  return found;
}
