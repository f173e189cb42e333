// Decides which verses a search by words gives, and in what order.
import { likeness } from "./likeness.js";
import { wordTerm } from "./terms.js";
import { Ranking, versesWith, withEveryTerm } from "./ranking.js";
import { allInOrder } from "../../../../edge/store.js";
import { otherWitnesses } from "./wordings.js";

/** @import { Term } from "./terms.js" */
/** @import { Index } from "./word-index.js" */
/** @import { Found, Scored } from "./ranking.js" */

/** @typedef {{mode: "phrase" | "terms" | "idea", total: number, hits: Scored[], near: Scored[]}} Matches */

// Near verses fill the first page up to this many.
const FEW_HITS = 10;

/** One request's search. */
export class Matcher {
  /** @param {Index} index @param {Term[]} terms @param {number[]} within */
  static async open(index, terms, within) {
    return new Matcher(index, terms, await allInOrder(terms.map((term) => index.occurrences(term))), within);
  }

  /** @param {Index} index @param {Term[]} terms @param {(Found & {unknown: string[]})[]} found @param {number[]} within */
  constructor(index, terms, found, within) {
    this.within = within;
    this.withEveryTerm = withEveryTerm(found, index, within);
    this.index = index;
    this.terms = terms;
    this.found = found;
    /** Where the query's words are, with its phrases and runs of characters taken apart if near verses were looked for.
     * @type {Found[]} */
    this.words = found;
  }

  /** @param {number} offset @param {number} limit @returns {Promise<Matches>} */
  async matches(offset, limit) {
    const { within } = this;
    let ranking = this.withEveryTerm;
    const mode = this.terms.some((term) => term.quoted) ? "phrase" : ranking.total ? "terms" : "idea";
    const few = offset ? 0 : Math.min(FEW_HITS, limit);
    if (mode !== "idea" && ranking.total >= few) return { mode, total: ranking.total, hits: ranking.page(offset, limit), near: [] };
    const alike = await this.#likeness();
    if (mode === "idea") ranking = Ranking.of(withAnyTerm(this.found, this.index), alike.scores, within);
    const hits = ranking.page(offset, limit);
    // Beside a full page, a verse that has none of the words is worth showing only if it is more alike than the first.
    const [count, above] = ranking.total < few ? [few - hits.length, 0] : [few, hits[0]?.score];
    const near = count ? nearVerses(alike, hits, within, above).page(0, count) : [];
    return { mode, total: ranking.total, hits, near };
  }

  async #likeness() {
    const { index } = this;
    const { lengths, table: { stride } } = index;
    let { terms } = this;
    if (terms.some((term) => term.quoted || term.forms.length > 1)) {
      terms = terms.flatMap(({ forms, typed }, n) => (forms.length > 1 || terms[n].quoted ? forms.map((form, k) => wordTerm(form, false, typed[k])) : [terms[n]]));
      this.words = await Promise.all(terms.map((term) => index.occurrences(term)));
    }
    const kin = index.spareReads >= terms.length ? await Promise.all(terms.map((term) => index.kin(term))) : [];
    const witnesses = await otherWitnesses(index, terms, this.words, index.spareReads);
    const related = kin.some(({ places }) => places.length) ? [{ terms: kin, stride, ownVerses: Int32Array.from(lengths.keys()) }] : [];
    return likeness([{ terms: this.words, stride }, ...witnesses, ...related], index);
  }
}

/** @param {Found[]} terms @param {Index} index */
function withAnyTerm(terms, { lengths, table: { stride } }) {
  const isChosen = new Uint8Array(lengths.length);
  for (const term of terms) choose(isChosen, versesWith(term, stride));
  return isChosen;
}

/** @param {Uint8Array} isChosen @param {Int32Array} verses */
function choose(isChosen, verses) {
  for (let at = 0; at < verses.length; at++) isChosen[verses[at]] = 1;
}

/** @param {ReturnType<likeness>} alike @param {Scored[]} hits @param {number[]} within @param {number} above a score */
function nearVerses({ scores, isNear }, hits, within, above) {
  for (const { verse } of hits) isNear[verse] = 0;
  return Ranking.of(isNear, scores, within, above);
}
