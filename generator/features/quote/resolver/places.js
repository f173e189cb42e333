// Finds where a quotation may come from, by the search index.
// A verse is known here by its place among the leaves, and a word by how many words of the edition come before it.
import { hasOtherEditions } from "../../../../edge/editions.js";
import { inOtherWordings } from "./other-wordings.js";
import { size } from "./words.js";
import { wordTerm } from "../../search/resolver/terms.js";
import { rarity } from "../../search/resolver/ranking.js";
import { firstFrom } from "../../../../edge/rising.js";

/** @import { Index } from "../../search/resolver/word-index.js" */
/** @import { Quotation } from "./words.js" */
/** @import { PublishedSource } from "../../../../edge/scripture.js" */
/** @import { Span } from "../../../../edge/references/spans.js" */

/** Verses from `start` up to `stop`. @typedef {{start: number, stop: number}} Leaves */
/** A word of the quotation, and everywhere that the edition has it.
 * @typedef {{position: number, places: Int32Array, weight: number}} Clue */

// The words that are sought in the vocabulary, and the words of the quotation by which a place is scored.
const [MAX_TRIED, MAX_CLUES] = [40, 32];
// Words of so few letters are the commonest and cost the most, so they are read only when longer ones are few.
const [SHORT_WORD, ENOUGH_LONG_WORDS] = [3, 6];
// How many words away from its expected place a word may be.
const [SLIP, SLIP_WITH_ELLIPSIS] = [8, 120];

/** Of a span that is known to exist. @param {PublishedSource} source @param {Span} span @returns {Leaves} */
export function leaves(source, span) {
  /** @param {number} chapter @param {number} [verse] */
  function upTo(chapter, verse) {
    const outline = source.outline.chapters[`${span.book}.${chapter}`];
    const last = verse ?? outline.last;
    return outline.index + last - (outline.missing ?? []).filter((n) => n <= last).length;
  }
  return { start: upTo(span.chapter, (span.first || 1) - 1), stop: upTo(span.lastChapter, span.last) };
}

export class Locator {
  /** @type {Promise<Clue[]> | undefined} */
  #clues;
  /** Whether the edition lacks most of the quotation's words. It is known once candidates have been sought. */
  isForeign = false;
  /** Those that were looked up in the index, and those that it lacks. @type {string[][]} */
  #forms = [[], []];

  /** @param {PublishedSource} source @param {Index} index @param {Quotation} quotation */
  constructor(source, index, quotation) {
    const { lengths } = index;
    this.index = index;
    this.quotation = quotation;
    this.limits = source.site.quoting.limits;
    this.lookups = this.limits.lookups - (hasOtherEditions(source.site) ? this.limits.wordingLookups : 0);
    this.slip = quotation.ellipses.length ? SLIP_WITH_ELLIPSIS : SLIP;
    this.starts = new Int32Array(lengths.length + 1);
    for (let n = 0; n < lengths.length; n++) this.starts[n + 1] = this.starts[n] + lengths[n];
  }

  /** @param {Leaves} verses */
  countWords({ start, stop }) {
    return this.starts[stop] - this.starts[start];
  }

  /** Runs of verses, the likeliest first. Of equally likely ones, the nearest to the verse `near` is first.
   * @param {Leaves[]} within @param {number} near @returns {Promise<Leaves[]>} */
  async candidates(within, near) {
    const clues = await (this.#clues ??= this.#readClues());
    let scored = this.#possibleStarts(clues, within).map((start) => ({
      start,
      score: this.#score(clues, start),
      distance: Math.abs(start - this.starts[near]),
    }));
    const found = [];
    while (scored.length && found.length < this.limits.candidates) {
      const { start } = scored.reduce((a, b) => ((b.score - a.score || a.distance - b.distance || a.start - b.start) > 0 ? b : a));
      const end = start + this.quotation.words.length;
      found.push({ start: this.#verseAt(start - this.slip), stop: this.#verseAt(end + this.slip) + 1 });
      scored = scored.filter((other) => Math.abs(other.start - start) > this.slip);
    }
    return found;
  }

  /** More runs of verses, by other editions' words. It uses the look-ups that `candidates` has left. */
  inOtherWordings() {
    return inOtherWordings(this.index, this.quotation.words, new Set(this.#forms.flat()), this.limits.lookups - this.#forms[0].length);
  }

  /** Rarest first. How rare a word is cannot be known until it is read, so the longest words are read. */
  async #readClues() {
    const { words } = this.quotation;
    const longest = [...new Set(words.map(({ form }) => form))].sort((a, b) => size(b) - size(a)).slice(0, MAX_TRIED);
    const entries = await Promise.all(longest.map((form) => this.index.find(form, true)));
    const known = longest.filter((_, n) => entries[n]);
    this.isForeign = 2 * known.length < longest.length;
    const long = known.filter((form) => size(form) > SHORT_WORD);
    const chosen = (long.length >= ENOUGH_LONG_WORDS ? long : known).slice(0, this.lookups);
    this.#forms = [chosen, longest.filter((_, n) => !entries[n])];
    const lists = await Promise.all(chosen.map((form) => this.#placesOf(form)));
    const clues = words.flatMap(({ form }, position) => {
      const places = lists[chosen.indexOf(form)];
      return places?.length ? [{ position, places, weight: rarity(places.length, this.starts[this.starts.length - 1]) }] : [];
    });
    return clues.sort((a, b) => a.places.length - b.places.length).slice(0, MAX_CLUES);
  }

  /** @param {string} form */
  async #placesOf(form) {
    const [{ places }, { stride }] = [await this.index.occurrences(wordTerm(form, true)), this.index.table];
    const found = new Int32Array(places.length);
    for (let n = 0; n < places.length; n++) {
      const slot = Math.floor(places[n] / 2);
      const verse = Math.floor(slot / stride);
      found[n] = this.starts[verse] + slot - verse * stride;
    }
    return found;
  }

  /** Where the quotation would start if one of its rarer words were in its place. @param {Clue[]} clues @param {Leaves[]} within */
  #possibleStarts(clues, within) {
    const room = Math.floor(this.limits.probes / Math.max(1, clues.length));
    const starts = [];
    for (const { position, places } of clues) {
      for (const verses of within) {
        const stop = firstFrom(places, this.starts[verses.stop]);
        for (let n = firstFrom(places, this.starts[verses.start]); n < stop && starts.length < room; n++) starts.push(places[n] - position);
      }
    }
    return [...new Set(starts)];
  }

  /** @param {Clue[]} clues @param {number} start */
  #score(clues, start) {
    let score = 0;
    for (const { position, places, weight } of clues) {
      const expected = start + position;
      const at = firstFrom(places, expected);
      const slip = Math.min(at < places.length ? places[at] - expected : this.slip + 1, at ? expected - places[at - 1] : this.slip + 1);
      if (slip <= this.slip) score += weight * (slip === 0 ? 4 : slip === 1 ? 3 : 2);
    }
    return score;
  }

  /** @param {number} word */
  #verseAt(word) {
    return Math.max(0, Math.min(firstFrom(this.starts, word + 1), this.starts.length - 1) - 1);
  }
}
