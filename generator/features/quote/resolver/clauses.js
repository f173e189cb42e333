// Where a passage's clauses start, and so what an ellipsis may leave out. Punctuation is all that it goes by, with a few
// words in the languages that list them.
import { compiled } from "../../../../edge/patterns.js";

/** @import { TextWord } from "./words.js" */
/** @import { QuoteLanguage, Quoting, Verse } from "../../../../edge/schemas.js" */

// What comes before a word: no break, a comma or a verse's end, a colon or a semicolon, and a sentence's end.
const [NONE, PAUSE, STOP, SENTENCE] = [0, 1, 2, 3];

export class Clauses {
  /** @param {Verse[]} verses @param {TextWord[]} words @param {Quoting} rules @param {QuoteLanguage} language */
  constructor(verses, words, rules, { clauseOpeners, contrasts = [], coordinators }) {
    const marks = [rules.sentenceEnd, rules.clauseStop, rules.clauseEnd].map((pattern) => compiled(pattern));
    /** @param {string} between */
    const breakOf = (between) => (between === " " ? NONE : ([SENTENCE, STOP, PAUSE][marks.findIndex((mark) => mark.test(between))] ?? NONE));
    this.breaks = new Uint8Array(words.length + 1).fill(SENTENCE);
    /** For each word, where its clause starts, where the last stop before it is, and where the last contrast is, or -1. */
    this.starts = new Int32Array(words.length);
    this.stops = new Int32Array(words.length);
    this.contrasts = new Int32Array(words.length).fill(-1);
    /** Where the last sentence starts that also starts a verse. */
    this.sentenceStarts = new Int32Array(words.length);
    /** Whether nothing of its clause comes before a word but words such as "and". */
    this.opens = new Uint8Array(words.length).fill(1);
    for (let at = 1; at < words.length; at++) {
      const [previous, { text, before, form }] = [words[at - 1], words[at]];
      const [startsVerse, isContrast] = [text !== previous.text, contrasts.includes(form)];
      const between = startsVerse ? verses[previous.text].text.slice(previous.end) + before : before;
      this.breaks[at] = breakOf(between) || Number(startsVerse || isContrast);
      this.starts[at] = this.breaks[at] ? at : this.starts[at - 1];
      this.stops[at] = this.breaks[at] >= STOP ? at : this.stops[at - 1];
      this.contrasts[at] = isContrast ? at : this.contrasts[at - 1];
      const followsOpener = clauseOpeners ? this.opens[at - 1] && clauseOpeners.includes(previous.form) : this.breaks[at - 1];
      this.opens[at] = Number(Boolean(this.breaks[at] || followsOpener));
      this.sentenceStarts[at] = this.breaks[at] === SENTENCE && startsVerse ? at : this.sentenceStarts[at - 1];
    }
    /** For each word, the first stop at or after it. */
    this.nextStops = new Int32Array(words.length + 1).fill(words.length);
    for (let at = words.length - 1; at >= 0; at--) this.nextStops[at] = this.breaks[at] >= STOP ? at : this.nextStops[at + 1];
    /** Whether the clause that starts at a word could stand by itself. @param {number} at */
    this.isIndependent = (at) =>
      coordinators?.includes(words[at].form) || this.sentenceStarts[at] === at || (this.breaks[at] >= STOP && !clauseOpeners?.includes(words[at].form));
  }

  /** The part of some words that lies between stops, where a negation bears on no word outside. It may be empty.
   * @param {number} start @param {number} stop */
  betweenStops(start, stop) {
    const last = this.breaks[stop] >= STOP ? stop : this.stops[stop];
    return last > start ? [this.nextStops[start], last] : [stop, stop];
  }

  /** Whether leaving those words out joins part of one clause to part of another.
   * @param {number} start @param {number} stop @param {boolean} isMarked the quotation has a clause's end there too */
  isSplice(start, stop, isMarked) {
    const { breaks } = this;
    if (start >= stop) return false;
    // The end of another verse's sentence: "Blessed are the meek: … for they shall be filled".
    if (breaks[start] < SENTENCE && this.sentenceStarts[stop] > start && !this.isIndependent(this.starts[stop])) return true;
    if (breaks[stop] >= STOP) return false;
    const crossesABreak = this.starts[stop - 1] > start;
    // The rest of the clause that says the opposite: "He that is glad, [is wise; but he that is sad,] is a fool".
    const resumesContrast = this.contrasts[stop - 1] >= Math.max(start, this.stops[stop]);
    if (!breaks[start]) return crossesABreak && (!breaks[stop] || resumesContrast);
    if (this.opens[stop]) return resumesContrast && breaks[start] < STOP && this.contrasts[stop - 1] > start;
    return crossesABreak || resumesContrast || (breaks[start] >= STOP && !isMarked);
  }

  /** The sentences that some words lie in, as far as the bounds go.
   * @param {number} start @param {number} stop @param {number} least @param {number} most */
  sentences(start, stop, least, most) {
    while (start > least && this.breaks[start] < SENTENCE) start--;
    while (stop < most && this.breaks[stop] < SENTENCE) stop++;
    return [start, stop];
  }
}
