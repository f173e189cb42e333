// Says how a quotation differs from one passage.
import { compiled } from "../../../../edge/patterns.js";
import { Aligner, follow, placings, runOf } from "./alignment.js";
import { isNumber, size } from "./words.js";

/** @import { Budget, MayOmit, Run } from "./alignment.js" */
/** @import { Passage, Quotation, TextWord, WordReader } from "./words.js" */
/** @import { Difference, Verse } from "../../../../edge/schemas.js" */

/** `verses` are those that the quotation covers. `percent` is of the letters that are right, out of those quoted and half of
 * those dropped. `isOnlyCut` says that it has no wrong word, but drops a negation or splices two clauses.
 * @typedef {{verses: Verse[], differences: Difference[], omitted: string[], sharedWords: number, percent: number,
 *   isOnlyCut: boolean}} Match */

export class Comparison {
  /** @param {WordReader} reader @param {Quotation} quotation @param {Passage} passage */
  constructor(reader, quotation, passage) {
    this.reader = reader;
    this.quotation = quotation;
    this.passage = passage;
    this.clauseEnd = compiled(reader.rules.clauseEnd);
  }

  /** Undefined if the two have no word in common. @param {Budget} budget */
  match(budget) {
    const runs = this.#wordForWord() ?? new Aligner(this.quotation, this.passage, budget).runs();
    return runs.length ? this.#match(runs) : undefined;
  }

  /** Where the quotation's pieces are, fairly quoted if they can be. */
  #wordForWord() {
    const { passage } = this;
    const isUncut = (/** @type {Run[]} */ runs) => !this.#negationBefore(runs[0].actualStart) && !this.#negationAfter(runs[runs.length - 1].actualStop);
    const fair = this.#placed((start, stop, isMarked) => passage.mayOmit(start, stop, isMarked), isUncut);
    if (!fair) return this.quotation.ellipses.length ? this.#placed(() => true, (runs) => this.#isCompact(runs)) : undefined;
    if (fair.every((run, n) => run.actualStart !== fair[n - 1]?.actualStop)) return fair;
    // An ellipsis that stands for nothing is a pause, unless it could stand for a negation there: "Love … the world".
    const isThere = (/** @type {Run[]} */ runs) => String(this.#verseRange(runs)) === String(this.#verseRange(fair));
    return this.#placed((start, stop) => stop - start <= this.reader.rules.limits.negationBefore && passage.hasNegation(start, stop), isThere) ?? fair;
  }

  /** @param {MayOmit} mayOmit @param {(runs: Run[]) => boolean} isWanted */
  #placed(mayOmit, isWanted) {
    for (const runs of placings(this.quotation, this.passage, mayOmit)) if (isWanted(runs)) return runs;
  }

  /** Pieces that are verses apart may be there by chance. @param {Run[]} runs */
  #isCompact(runs) {
    const [first, last] = this.#verseRange(runs);
    return runs.length > 1 && last - first < runs.length;
  }

  /** @param {Run[]} runs */
  #verseRange(runs) {
    return [runs[0].actualStart, runs[runs.length - 1].actualStop - 1].map((at) => this.passage.words[at].text);
  }

  /** @param {Run[]} runs @returns {Match} */
  #match(runs) {
    const [quoted, { passage }] = [this.quotation.words, this];
    const between = runs.slice(1).map((run, n) => runOf(runs[n].stop, run.start, runs[n].actualStop, run.actualStart));
    const [opening, closing] = [this.#opening(runs[0]), this.#closing(runs[runs.length - 1])];
    const faults = [opening, ...between, closing].filter((gap) => this.#isFault(gap));
    const wrong = faults.flatMap(({ start, stop }) => quoted.slice(start, stop));
    const dropped = letters(faults.flatMap((gap) => passage.words.slice(gap.actualStart + gap.stop - gap.start, gap.actualStop)));
    // However much is left out, what is quoted still counts for most.
    const whole = letters(quoted) + (Math.min(dropped, letters(quoted)) >> 1);
    const [first, last] = this.#verseRange([opening, closing]);
    /** @type {Difference[]} */
    const struck = this.quotation.struck.map((actual) => ({ kind: "dropped", ref: passage.verses[first].ref, quoted: "", actual }));
    return {
      verses: passage.verses.slice(first, last + 1),
      differences: faults.length ? faults.map((gap) => this.#difference(gap)) : struck,
      omitted: this.#omitted([opening, ...between, closing]),
      sharedWords: quoted.length - wrong.length,
      percent: Math.floor((100 * (letters(quoted) - letters(wrong))) / whole),
      isOnlyCut: !wrong.length && faults.every((gap) => passage.hasNegation(gap.actualStart, gap.actualStop) || this.#isEllipsis(gap)),
    };
  }

  /** What lies between the quotation's words, and the rest of its first and last sentences within their verses.
   * @param {Run[]} gaps those before, between and after the runs */
  #omitted(gaps) {
    const { passage } = this;
    const [opening, closing] = [gaps[0], gaps[gaps.length - 1]];
    const start = opening.start < opening.stop ? opening.actualStart : opening.actualStop;
    const stop = closing.start < closing.stop ? closing.actualStop : closing.actualStart;
    let [least, most] = [start, stop];
    while (!passage.startsVerse(least)) least--;
    while (most < passage.words.length && !passage.startsVerse(most)) most++;
    const [first, last] = passage.clauses.sentences(start, stop, least, most);
    const inside = gaps.slice(1, -1).filter((gap) => gap.start === gap.stop);
    const stretches = [[first, start], ...inside.map((gap) => [gap.actualStart, gap.actualStop]), [stop, last]];
    return stretches.filter(([from, to]) => from < to).map(([from, to]) => passage.printed(from, to));
  }

  /** @param {Run} gap */
  #isEllipsis({ start, stop }) {
    return start === stop && this.quotation.hasEllipsis(start, stop);
  }

  /** The words before the first run, set against as many of its verse. With none, a negation that was cut off.
   * @param {Run} first */
  #opening(first) {
    const stop = first.actualStart;
    const count = this.quotation.words.slice(0, first.start).filter((word) => !isNumber(word)).length;
    let start = stop;
    while (stop - start < count && !this.passage.startsVerse(start)) start--;
    return runOf(0, first.start, count ? start : stop - this.#negationBefore(stop), stop);
  }

  /** @param {Run} last */
  #closing(last) {
    const [start, count, { passage }] = [last.actualStop, this.quotation.words.length - last.stop, this];
    let stop = start;
    while (stop - start < count && stop < passage.words.length && !passage.startsVerse(stop)) stop++;
    return runOf(last.stop, last.stop + count, start, count ? stop : start + this.#negationAfter(start));
  }

  /** How many words back the clause has a negation that the quotation leaves out, or 0. @param {number} start */
  #negationBefore(start) {
    const reach = this.quotation.hasEllipsis(0, 0) ? start : this.reader.rules.limits.negationBefore;
    // "Nor sleep" is fair to "neither slumber nor sleep".
    if (this.passage.hasNegation(start, start + 1)) return 0;
    for (let at = start; start - at < reach && !this.#startsClause(at); at--) {
      if (this.passage.hasNegation(at - 1, at)) return start - at + 1;
    }
    return 0;
  }

  /** @param {number} stop */
  #negationAfter(stop) {
    const [{ words }, count] = [this.passage, this.quotation.words.length];
    const reach = this.quotation.hasEllipsis(count, count) ? words.length : this.reader.rules.limits.negationAfter;
    for (let at = stop; at < Math.min(stop + reach, words.length); at++) {
      if (this.#startsClause(at) || this.reader.language.clauseOpeners?.includes(words[at].form)) break;
      if (this.passage.hasNegation(at, at + 1)) return at + 1 - stop;
    }
    return 0;
  }

  /** @param {number} at */
  #startsClause(at) {
    return this.passage.startsVerse(at) || this.clauseEnd.test(this.passage.words[at].before);
  }

  /** @param {Run} gap */
  #isFault(gap) {
    const { start, stop, actualStart, actualStop } = gap;
    if (this.#isEllipsis(gap)) {
      const isInside = start > 0 && stop < this.quotation.words.length;
      return isInside ? !this.passage.mayOmit(actualStart, actualStop, this.quotation.marked.includes(start)) : actualStart < actualStop;
    }
    return follow(this.quotation.words, start, stop, this.passage, actualStart) !== actualStop;
  }

  /** @param {Run} gap @returns {Difference} */
  #difference({ start, stop, actualStart, actualStop }) {
    const { verses, words } = this.passage;
    const [quoted, actual] = [this.quotation.words.slice(start, stop), words.slice(actualStart, actualStop)];
    // An added word belongs with the word before it.
    const place = actual.length || start === 0 ? actualStart : actualStart - 1;
    return {
      kind: quoted.length && actual.length ? "changed" : quoted.length ? "added" : "dropped",
      ref: verses[words[place].text].ref,
      quoted: quoted.length ? this.quotation.text.slice(quoted[0].start, quoted[quoted.length - 1].end) : "",
      actual: this.passage.printed(actualStart, actualStop),
    };
  }
}

/** @param {TextWord[]} words */
const letters = (words) => words.reduce((sum, { form }) => sum + size(form), 0);
