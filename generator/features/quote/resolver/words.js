// Cuts a quotation and a passage into words that can be compared.
import { Clauses } from "./clauses.js";
import { compiled, rewrite } from "../../../../edge/patterns.js";

/** @import { Index } from "../../search/resolver/word-index.js" */
/** @import { QuoteLanguage, Quoting, Verse } from "../../../../edge/schemas.js" */

/** @typedef {object} TextWord
 * @property {string} form Folded, as the search index has it.
 * @property {number} text Which verse of the passage it is in. `start` and `end` are places in that verse.
 * @property {number} start
 * @property {number} end
 * @property {string} before The spaces and punctuation since the last word.
 * @property {string} spelling The same for every sure spelling of the word.
 * @property {string} outline The same for every old spelling too, and for a few other words.
 * @property {boolean} isOdd It is no modern word of the edition, so its outline may speak for it.
 */

const NUMBER_THEN_WORD = /^([0-9]+)([^0-9].*)$/;
/** @type {QuoteLanguage} */
const UNLISTED = { codes: [], negations: [] };

/** @param {TextWord} one @param {TextWord} other */
export const matches = (one, other) => one.outline === other.outline && (one.spelling === other.spelling || one.isOdd || other.isOdd);

/** @param {{form: string}} word */
export const isNumber = ({ form }) => form[0] >= "0" && form[0] <= "9";

/** In code points. @param {string} form */
export const size = (form) => (/[\ud800-\udfff]/.test(form) ? [...form].length : form.length);

/** @param {Index} index */
export const languageOf = (index) => index.table.alignment?.language ?? "en";

export class Quotation {
  /** @param {string} text @param {TextWord[]} words @param {number[]} ellipses the positions of the words that follow one
   * @param {number[]} marked those of them where a clause's end is printed too @param {string[]} struck what is struck out */
  constructor(text, words, ellipses, marked, struck) {
    this.marked = marked;
    this.struck = struck;
    this.text = text;
    this.words = words;
    this.ellipses = ellipses;
  }

  /** @param {number} first @param {number} last */
  hasEllipsis(first, last) {
    return this.ellipses.some((at) => first <= at && at <= last);
  }
}

export class Passage {
  #readClauses;
  /** @type {Clauses | undefined} */
  #clauses;

  /** @param {Verse[]} verses @param {TextWord[]} words @param {number[]} negations how many come before each word
   * @param {() => Clauses} readClauses */
  constructor(verses, words, negations, readClauses) {
    this.verses = verses;
    this.words = words;
    this.negations = negations;
    this.#readClauses = readClauses;
  }

  get clauses() {
    return (this.#clauses ??= this.#readClauses());
  }

  /** Whether an ellipsis may stand for these words. @param {number} start @param {number} stop
   * @param {boolean} isMarked the quotation has a clause's end there too */
  mayOmit(start, stop, isMarked) {
    const [first, last] = this.hasNegation(start, stop) ? this.clauses.betweenStops(start, stop) : [stop, stop];
    return !this.hasNegation(start, first) && !this.hasNegation(last, stop) && !this.clauses.isSplice(start, stop, isMarked);
  }

  /** The words as they are printed. @param {number} start @param {number} stop */
  printed(start, stop) {
    const words = this.words.slice(start, stop);
    const firsts = words.filter((word, n) => word.text !== words[n - 1]?.text);
    const lasts = words.filter((word, n) => word.text !== words[n + 1]?.text);
    return firsts.map((first, n) => this.verses[first.text].text.slice(first.start, n + 1 < firsts.length ? undefined : lasts[n].end)).join(" ");
  }

  /** @param {number} start @param {number} stop */
  hasNegation(start, stop) {
    return this.negations[stop] > this.negations[start];
  }

  /** @param {number} at */
  startsVerse(at) {
    return at === 0 || this.words[at].text !== this.words[at - 1].text;
  }
}

/** Reads texts of one language, with the word rules and the vocabulary of the edition that was asked. */
export class WordReader {
  /** In a script without spaces a negation may be several words. Each is listed under its first.
   * @type {Map<string, string[][]>} */
  #negations = new Map();
  /** The forms that this request has met. @type {Map<string, {modern?: string, spelling: string, outline: string}>} */
  #respelled = new Map();

  /** @param {Index} index @param {Quoting} rules @param {string} language */
  constructor(index, rules, language) {
    this.index = index;
    this.rules = rules;
    this.language = rules.languages.find(({ codes }) => codes.includes(language)) ?? UNLISTED;
    this.spelling = language === languageOf(index) ? this.language.spelling : undefined;
    const { negations } = this.language;
    this.negationStarts = negations.filter((each) => each.endsWith("*")).map((each) => index.words.fold(each.slice(0, -1)));
    for (const negation of negations) {
      const forms = index.words.spans(negation).map(([form]) => form);
      this.#negations.set(forms[0], [...(this.#negations.get(forms[0]) ?? []), forms]);
    }
  }

  /** @param {string} typed */
  async quotation(typed) {
    const unmarked = (/** @type {string} */ part) => part.replace(compiled(this.rules.ignoredMarks, "g"), "");
    const struck = (typed.match(compiled(this.rules.struckOut, "g")) ?? []).map(unmarked);
    const text = rewrite(unmarked(typed), this.spelling?.signs ?? []);
    const words = await this.#words([text]);
    const gaps = [...words.map(({ before }) => before), text.slice(words.at(-1)?.end ?? text.length)];
    const ellipsis = compiled(this.rules.ellipsis);
    const ellipses = [...gaps.keys()].filter((at) => ellipsis.test(gaps[at])).slice(0, this.rules.limits.ellipses);
    const marked = ellipses.filter((at) => compiled(this.rules.clauseEnd).test(gaps[at].replace(ellipsis, "")));
    return new Quotation(text, words, ellipses, marked, struck);
  }

  /** @param {Verse[]} verses */
  async passage(verses) {
    const words = await this.#words(verses.map(({ text }) => text));
    const negations = [0];
    words.forEach((word, at) => negations.push(negations[at] + Number(this.#isNegation(words, at, verses[word.text].text))));
    return new Passage(verses, words, negations, () => new Clauses(verses, words, this.rules, this.language));
  }

  /** @param {TextWord[]} words @param {number} at @param {string} text */
  #isNegation(words, at, text) {
    const { form, start, end } = words[at];
    if (form.endsWith("nt") && compiled(this.rules.contraction).test(text.slice(start, end))) return true;
    if (this.negationStarts.some((each) => form.startsWith(each))) return true;
    return this.#negations.get(form)?.some((forms) => forms.every((each, n) => each === words[at + n]?.form)) ?? false;
  }

  /** @param {string[]} texts */
  async #words(texts) {
    /** @type {TextWord[]} */
    const words = [];
    texts.forEach((text, n) => {
      let lastEnd = 0;
      for (const [whole, start, end] of this.index.words.spans(text)) {
        // A verse's number is often pasted with no space after it.
        for (const form of (isNumber({ form: whole }) && NUMBER_THEN_WORD.exec(whole)?.slice(1)) || [whole]) {
          words.push({ form, text: n, start, end, before: text.slice(lastEnd, start), spelling: form, outline: form, isOdd: false });
          lastEnd = end;
        }
      }
    });
    await this.#respell(words);
    return words;
  }

  /** @param {TextWord[]} words */
  async #respell(words) {
    const [rules, known] = [this.spelling, this.#respelled];
    if (!rules) return;
    const forms = [...new Set(words.map(({ form }) => form))];
    const unmet = forms.filter((form) => !known.has(form));
    const { unlike = [] } = this.index.table;
    const modern = (await this.index.modernWords(unmet)).map((word, n) => (word && unlike.includes(unmet[n]) ? unmet[n] : word));
    // Each rule passes once over all the words, a line each.
    const lines = `\n${unmet.map((form, n) => modern[n] ?? form).join("\n")}\n`;
    const respelled = rewrite(lines, [...this.index.table.respellings, ...rules.same]);
    const [spellings, outlines] = [respelled.split("\n"), rewrite(respelled, rules.old).split("\n")];
    unmet.forEach((form, n) => known.set(form, { modern: modern[n], spelling: spellings[n + 1], outline: outlines[n + 1] }));
    const isOld = forms.some((form) => known.get(form)?.modern !== form);
    for (const word of words) {
      const { modern, spelling, outline } = known.get(word.form) ?? { ...word, modern: undefined };
      word.spelling = spelling;
      word.outline = outline;
      word.isOdd = !modern || (isOld && rules.oldWords.includes(word.form));
      word.form = modern ?? word.form;
    }
  }
}
