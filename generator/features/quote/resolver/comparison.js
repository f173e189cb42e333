// Says how a quotation differs from one passage.
import { compiled } from "../../../../edge/patterns.js";
import { Aligner, faithfulRuns, follow, runOf } from "./alignment.js";
import { isNumber, size } from "./words.js";

/** @import { Budget, Run } from "./alignment.js" */
/** @import { Passage, Quotation, TextWord, WordReader } from "./words.js" */
/** @import { Difference, Verse } from "../../../../edge/schemas.js" */

/** `verses` are those that the quotation covers. `percent` is of the letters that are right, out of those quoted and half of
 * those dropped.
 * @typedef {{verses: Verse[], differences: Difference[], sharedWords: number, percent: number,
 *   onlyDropsNegation: boolean}} Match */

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
    for (const runs of faithfulRuns(this.quotation, this.passage)) {
      if (!this.#negationBefore(runs[0].actualStart) && !this.#negationAfter(runs[runs.length - 1].actualStop)) return this.#match(runs);
    }
    const runs = new Aligner(this.quotation, this.passage, budget).runs();
    return runs.length ? this.#match(runs) : undefined;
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
    return {
      verses: passage.verses.slice(passage.words[opening.actualStart].text, passage.words[closing.actualStop - 1].text + 1),
      differences: faults.map((gap) => this.#difference(gap)),
      sharedWords: quoted.length - wrong.length,
      percent: Math.floor((100 * (letters(quoted) - letters(wrong))) / whole),
      onlyDropsNegation: !wrong.length && faults.every((gap) => passage.hasNegation(gap.actualStart, gap.actualStop)),
    };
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
  #isFault({ start, stop, actualStart, actualStop }) {
    if (start === stop && this.quotation.hasEllipsis(start, stop)) return this.passage.hasNegation(actualStart, actualStop);
    return follow(this.quotation.words, start, stop, this.passage, actualStart) !== actualStop;
  }

  /** @param {Run} gap @returns {Difference} */
  #difference({ start, stop, actualStart, actualStop }) {
    const { verses, words } = this.passage;
    const [quoted, actual] = [this.quotation.words.slice(start, stop), words.slice(actualStart, actualStop)];
    // An added word belongs with the word before it.
    const place = actual.length || start === 0 ? actualStart : actualStart - 1;
    const firsts = actual.filter((word, n) => word.text !== actual[n - 1]?.text);
    const lasts = actual.filter((word, n) => word.text !== actual[n + 1]?.text);
    return {
      kind: quoted.length && actual.length ? "changed" : quoted.length ? "added" : "dropped",
      ref: verses[words[place].text].ref,
      quoted: quoted.length ? this.quotation.text.slice(quoted[0].start, quoted[quoted.length - 1].end) : "",
      actual: firsts.map((first, n) => verses[first.text].text.slice(first.start, lasts[n].end)).join(" "),
    };
  }
}

/** @param {TextWord[]} words */
const letters = (words) => words.reduce((sum, { form }) => sum + size(form), 0);
