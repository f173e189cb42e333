// Decides where to look for a quotation, and which match is best.
import { hasOtherEditions } from "../../../../edge/editions.js";
import { Comparison } from "./comparison.js";
import { Chapters } from "./editions.js";
import { Locator } from "./places.js";
import { WordReader, languageOf } from "./words.js";
import { numbers } from "../../../../edge/numbering/counterparts.js";
import { Problem } from "../../../../edge/store.js";

/** @import { Place } from "../../../../edge/numbering/numbering.js" */
/** @import { Index } from "../../search/resolver/word-index.js" */
/** @import { Match } from "./comparison.js" */
/** @import { Leaves } from "./places.js" */
/** @import { Quotation } from "./words.js" */
/** @import { Verse } from "../../../../edge/schemas.js" */
/** @import { PublishedSource } from "../../../../edge/scripture.js" */
/** @import { Span } from "../../../../edge/references/spans.js" */

/** What `ref` names. `fault` says why the edition has no such passage, and then there are no `leaves`.
 * @typedef {{source: PublishedSource, spans: Span[], leaves: Leaves[], fault: string, namesEdition?: boolean}} Cited */
/** `isCited` says that it is at the cited place, in whichever edition. @typedef {{match: Match, isCited: boolean}} Finding */

/** Looks at the cited place, then in the rest of the edition, then in other editions, until a match is exact. */
export class Inquiry {
  /** @type {Finding[]} */
  #findings = [];

  /** @param {Cited} cited @param {Index} index @param {string} text */
  static async open(cited, index, text) {
    const reader = new WordReader(index, cited.source.site.quoting, languageOf(index));
    const quotation = await reader.quotation(text);
    if (!quotation.words.length) throw new Problem("empty_quote");
    return new Inquiry(cited, text, reader, quotation);
  }

  /** @param {Cited} cited @param {string} text @param {WordReader} reader @param {Quotation} quotation */
  constructor(cited, text, reader, quotation) {
    this.cited = cited;
    this.text = text;
    this.reader = reader;
    this.quotation = quotation;
    this.limits = reader.rules.limits;
    this.language = languageOf(reader.index);
    this.chapters = new Chapters(cited.source);
    this.locator = new Locator(cited.source, reader.index, quotation);
    this.budget = { words: this.limits.words, pairs: this.limits.pairs };
  }

  /** @returns {Promise<Finding | undefined>} */
  async best() {
    const cited = await this.#atCitedPlace();
    if (!this.#isSettled()) {
      // "Thou shalt kill" is in Exodus 29, but if it cites the commandment, it has dropped a "not".
      const cut = this.#findings.find(({ match }) => match.isOnlyCut);
      if (cut) return cut;
      const likeliest = await this.#inWholeEdition();
      await this.#inOtherEditions(cited.length ? placesOf(cited) : placesOfSpan(this.cited), true);
      await this.#byOtherWordings();
      await this.#inOtherEditions(placesOf(likeliest), false);
    }
    if (this.#isSettled()) return this.#findings.at(-1);
    // Words that are cited as the KJV must not be corrected towards another translation.
    const findings = this.#findings.filter((each) => this.#isOwn(each) || !this.cited.namesEdition);
    return findings.filter((each) => this.#isAlike(each)).sort((a, b) => this.#merit(b) - this.#merit(a))[0];
  }

  async #atCitedPlace() {
    const [ranges, { limits }] = [this.cited.leaves, this];
    if (!ranges.length) return [];
    const isShort = ranges.reduce((sum, each) => sum + this.locator.countWords(each), 0) <= limits.citedWords;
    const verses = isShort ? await this.#try(ranges, limits.citedChapters, true) : [];
    if (verses.length) return verses;
    const tried = [];
    for (const found of await this.locator.candidates(ranges, ranges[0].start)) {
      const within = ranges.map(({ start, stop }) => ({ start: Math.max(found.start, start), stop: Math.min(found.stop, stop) }));
      tried.push(await this.#try(within, limits.ownChapters - limits.citedChapters, true));
    }
    return tried[0] ?? [];
  }

  /** Returns the verses of the likeliest place. */
  async #inWholeEdition() {
    const everywhere = [{ start: 0, stop: this.cited.source.outline.count }];
    const tried = [];
    for (const found of await this.locator.candidates(everywhere, this.cited.leaves[0]?.start ?? 0)) {
      tried.push(await this.#try([found], this.limits.ownChapters, false));
    }
    return tried[0] ?? [];
  }

  async #byOtherWordings() {
    const { source } = this.cited;
    if (this.#isOver() || !hasOtherEditions(source.site)) return;
    for (const { start, stop } of await this.locator.inOtherWordings()) {
      await this.#inOtherEditions(numbers(start, stop - 1).map((leaf) => source.placeAt(leaf)), false);
    }
  }

  /** @param {Leaves[]} ranges @param {number} maxChapters @param {boolean} isCited */
  async #try(ranges, maxChapters, isCited) {
    const verses = this.#isOver() ? [] : await this.chapters.ownVerses(ranges, maxChapters);
    await this.#compare(verses, this.language, isCited);
    return verses;
  }

  /** @param {Place[]} places @param {boolean} isCited */
  async #inOtherEditions(places, isCited) {
    if (this.#isOver()) return;
    for await (const { language, verses } of this.chapters.inOtherEditions(places, this.language, this.locator.isForeign)) {
      await this.#compare(verses, language, isCited);
      if (this.#isOver()) return;
    }
  }

  /** @param {Verse[]} verses @param {string} language @param {boolean} isCited */
  async #compare(verses, language, isCited) {
    if (!verses.length) return;
    let { reader, quotation } = this;
    if (language !== this.language) {
      reader = new WordReader(reader.index, reader.rules, language);
      quotation = await reader.quotation(this.text);
    }
    const passage = await reader.passage(verses);
    this.budget.words -= passage.words.length;
    const match = quotation.words.length && new Comparison(reader, quotation, passage).match(this.budget);
    if (match) this.#findings.push({ match, isCited });
  }

  #isSettled() {
    return this.#findings.at(-1)?.match.differences.length === 0;
  }

  #isOver() {
    return this.#isSettled() || this.budget.words <= 0;
  }

  /** @param {Finding} finding */
  #isAlike({ match: { percent, sharedWords }, isCited }) {
    const { citedPercent, uncitedPercent, uncitedWords, manyWords } = this.limits;
    return isCited || sharedWords >= manyWords ? percent >= citedPercent : percent >= uncitedPercent && sharedWords >= uncitedWords;
  }

  /** Another place or edition must be clearly nearer than the one that was asked for. @param {Finding} finding */
  #merit(finding) {
    return finding.match.percent + this.limits.preference * (Number(finding.isCited) + Number(this.#isOwn(finding)));
  }

  /** @param {Finding} finding */
  #isOwn({ match }) {
    return match.verses[0].source === this.cited.source.id;
  }
}

/** @param {Verse[]} verses @returns {Place[]} */
const placesOf = (verses) => verses.map(({ book, chapter, verse }) => ({ book: book.id, chapter, verse }));

/** Another edition may have verses that this one lacks. @param {Cited} cited @returns {Place[]} */
function placesOfSpan({ source, spans: [span] }) {
  if (!span?.first || span.chapter !== span.lastChapter) return [];
  const { book, chapter, first, last = first } = span;
  return Array.from({ length: Math.min(last, source.site.limits.number) - first + 1 }, (_, n) => ({ book, chapter, verse: first + n }));
}
