// Reads a search query, and finds where each of its parts occurs.
import * as addresses from "../../../../edge/addresses.js";
import { rowOf, rowsStarting } from "./form-lines.js";
import { rewrite } from "../../../../edge/patterns.js";
import { fromGaps, keptWith, listOf } from "./slots.js";
import { Problem, ownProperty } from "../../../../edge/store.js";
import { Words, familyKey, shard } from "./words.js";

/** @import { Places, SearchIndex } from "../../../../edge/schemas.js" */
/** @import { PublishedSource } from "../../../../edge/scripture.js" */

/** A word, a phrase in quotes, or a run of characters in a script without spaces.
 * Unless a word is `alone`, an old spelling may be meant as it is printed, as in "borne againe".
 * `pairs` has a word with each of its neighbours, as the text may write the two as one.
 * `maxReads` is its share of the shards of places that a request may read.
 * @typedef {{quoted: boolean, forms: string[], typed: string[], prefix: boolean, alone: boolean, pairs: string[][],
 *   maxReads: number}} Term */

/** What the vocabulary says of a form. @typedef {{word: string, stem: string}} FormEntry */

// Shorter parts join by chance, as "be at" does. The vocabulary lists the short ones that belong together.
const MIN_JOINED_PART = 4;
const MIN_SPLIT_PART = 3;
// In the index, `bee"` is wherever an old text prints "bee", and `bee` is only where it means the insect.
const AS_PRINTED = '"';
const PAST_THE_END = 0x7fffffff;

/** One word as a term. @param {string} form @param {boolean} quoted for that very form alone @returns {Term} */
export const wordTerm = (form, quoted, typed = form) => ({ quoted, forms: [form], typed: [typed], prefix: false, alone: false, pairs: [], maxReads: 1 });

/** @type {WeakMap<SearchIndex, Words>} */
const cutters = new WeakMap();

export class Index {
  /** @param {PublishedSource} source */
  static async open(source) {
    return new Index(source, await source.store.table(source.prefix + addresses.searchFile("index")));
  }

  /** @param {PublishedSource} source @param {SearchIndex} table */
  constructor(source, table) {
    this.source = source;
    this.table = table;
    this.words = cutters.get(table) ?? new Words(table);
    cutters.set(table, this.words);
    /** This request's reads, so that no file is fetched twice. @type {Map<string, Promise<any>>} */
    this.read = new Map([["index", Promise.resolve(table)]]);
  }

  /** @param {string} query @returns {Term[]} */
  terms(query) {
    const parts = query.replace(/^['‘](.+)['’]$/s, '"$1"').split(/["“”„«»「」]/);
    /** @type {Term[]} */
    const terms = [];
    let count = 0;
    parts.forEach((part, n) => {
      const quoted = n % 2 === 1 && n < parts.length - 1;
      let runEnd = -1;
      /** @type {Term | undefined} */
      let term;
      for (const [form, start, end] of this.words.spans(part)) {
        const unspaced = this.words.unspaced.test(form);
        const runsOn = unspaced && start === runEnd;
        if (!term || !(quoted || runsOn)) terms.push((term = { quoted, forms: [], typed: [], prefix: false, alone: false, pairs: [], maxReads: 1 }));
        term.forms.push(form);
        term.typed.push(part.slice(start, end));
        term.prefix = !quoted && !unspaced && part[end] === "*";
        count += runsOn ? 0 : 1;
        runEnd = unspaced ? end : -1;
      }
    });
    if (count > this.source.site.limits.words) throw new Problem("long_query");
    if (!terms.length) throw new Problem("empty_query");
    const distinct = [...new Map(terms.map((term) => [`${term.quoted} ${term.prefix} ${term.forms}`, term])).values()];
    distinct[0].alone = distinct.length === 1;
    shareReads(distinct, this.source.site.limits.words - count);
    return distinct;
  }

  /** Where the term starts, rising, and its unknown words. A place is twice the slot, plus one for the very form asked.
   * @param {Term} term */
  async occurrences(term) {
    const found =
      term.quoted || term.forms.length > 1
        ? await Promise.all(term.forms.map(async (form) => this.#places(await this.find(form, true), true, true)))
        : [await (term.prefix ? this.#prefixPlaces(term) : this.#wordPlaces(term))];
    const places = found.reduce(followedBy);
    return { places, width: term.forms.length, unknown: term.typed.filter((_, n) => !found[n].length) };
  }

  /** @param {Term} term */
  async #wordPlaces(term) {
    const lists = [await this.#places(await this.find(term.forms[0], false), false, !term.alone)];
    for (const [first, second] of term.pairs) {
      const long = Math.min([...first].length, [...second].length) >= MIN_JOINED_PART;
      const joined = (await this.entry(`${first} ${second}`)) ?? (long ? await this.entry(first + second) : undefined);
      lists.push(await this.#places(joined, true));
    }
    const places = merge(lists);
    return places.length || term.maxReads < 2 ? places : this.#splitPlaces([...term.forms[0]]);
  }

  /** Where the text writes the word as two, as "sheep gate" for "sheepgate". Both are marked. @param {string[]} letters */
  async #splitPlaces(letters) {
    for (let cut = letters.length - MIN_SPLIT_PART; cut >= MIN_SPLIT_PART; cut--) {
      const first = await this.entry(letters.slice(0, cut).join(""));
      const second = first && (await this.entry(letters.slice(cut).join("")));
      if (!second) continue;
      const seconds = new Set((await this.#places(second, false)).map((place) => place - (place % 2)));
      const starts = (await this.#places(first, true)).map((place) => place - 1).filter((place) => seconds.has(place + 2));
      return merge([starts, starts.map((place) => place + 2)]);
    }
    return new Int32Array();
  }

  /** @param {Term} term */
  async #prefixPlaces({ forms: [prefix], typed, maxReads }) {
    const tooBroad = () => new Problem("broad_prefix", { prefix: typed[0] });
    if ([...prefix].length < 2) throw tooBroad();
    const rows = [...rowsStarting(await this.#vocabulary(prefix), prefix)].filter(({ form }) => !form.includes(" "));
    const all = [...new Map(rows.map(({ form, row }) => parseEntry(form, row)).map((entry) => [entry.word, entry])).values()];
    // Other spellings count only if no word itself starts so, or "bee*" would find "be".
    const direct = all.filter((entry) => entry.word.startsWith(prefix));
    const entries = direct.length ? direct : all;
    if (new Set(entries.map((entry) => this.#placesShard(entry.stem))).size > maxReads) throw tooBroad();
    return merge(await Promise.all(entries.map((entry) => this.#places(entry, true))));
  }

  /** @param {FormEntry | undefined} entry @param {boolean} exact */
  async #places(entry, exact, printed = false) {
    if (!entry) return new Int32Array();
    /** @type {Places} */
    const families = await this.#shard("places", this.#placesShard(entry.stem));
    const asked = printed ? [entry.word, entry.word + AS_PRINTED] : [entry.word];
    const family = Object.entries(ownProperty(families, entry.stem) ?? {});
    const wanted = family.filter(([word]) => asked.includes(word) || !(exact || word.endsWith(AS_PRINTED)));
    const key = `${entry.stem} ${wanted.map(([word]) => `${word} ${asked.includes(word)}`)}`;
    return keptWith(families, key, () => merge(wanted.map(([word, gaps]) => fromGaps(gaps, asked.includes(word)))));
  }

  /** @param {string} form @param {boolean} exact */
  async find(form, exact) {
    for (const guess of this.#guesses(form, exact)) {
      const entry = await this.entry(guess);
      if (entry) return entry;
    }
  }

  /** @param {string} form */
  async entry(form) {
    const row = rowOf(await this.#vocabulary(form), form);
    return row === undefined ? undefined : parseEntry(form, row);
  }

  /** Each form's word in the vocabulary. A promise for each of a passage's words would cost more than the rest of a check.
   * @param {string[]} forms */
  async modernWords(forms) {
    const pending = forms.map((form) => this.#vocabulary(form));
    const vocabularies = new Map(await Promise.all([...new Set(pending)].map(async (each) => /** @type {const} */ ([each, await each]))));
    return forms.map((form, n) => {
      const row = rowOf(vocabularies.get(pending[n]) ?? "", form);
      return row === undefined ? undefined : parseEntry(form, row).word;
    });
  }

  /** @param {string} form @param {boolean} exact */
  *#guesses(form, exact) {
    yield form;
    let forms = [form];
    for (const rule of this.table.respellings) {
      forms = [...new Set([...forms, ...forms.map((each) => rewrite(each, [rule]))])].slice(0, this.source.site.limits.guesses);
    }
    yield* forms;
    if (!exact) yield* new Set(forms.flatMap((each) => this.table.endings.map((rule) => rewrite(each, [rule]))));
  }

  /** @param {string} form @returns {Promise<string>} */
  #vocabulary(form) {
    return this.#shard("words", shard([...form].slice(0, 2), this.table.lexicons));
  }

  /** @param {string} stem */
  #placesShard(stem) {
    return shard(this.table.groupsStems ? familyKey(stem) : stem, this.table.shards);
  }

  /** @param {"words" | "places"} kind @param {number} number */
  #shard(kind, number) {
    const path = addresses.searchShard(kind, number);
    const table = this.read.get(path) ?? this.source.store.table(this.source.prefix + path);
    this.read.set(path, table);
    return table;
  }
}

/** A short query has reads to spare. They go to its prefixes, or else to joining and splitting its words.
 * @param {Term[]} terms @param {number} spare */
function shareReads(terms, spare) {
  const prefixes = terms.filter((term) => term.prefix);
  for (const term of prefixes) term.maxReads += Math.floor(spare / prefixes.length);
  if (prefixes.length || spare < terms.length) return;
  terms.forEach((term, n) => {
    term.maxReads += 1;
    const both = [terms[n - 1], term];
    if (n === 0 || both.some((each) => each.quoted || each.forms.length > 1)) return;
    for (const each of both) each.pairs.push(both.map(({ forms }) => forms[0]));
  });
}

/** @param {string} form @param {string} row @returns {FormEntry} */
function parseEntry(form, row) {
  const [word, stem] = row.split(" ");
  return { word: word || form, stem: stem || word || form };
}

/** The starts that have one of `next` that many words later.
 * @param {Int32Array} starts @param {Int32Array} next @param {number} offset */
function followedBy(starts, next, offset) {
  return listOf(starts.length, (kept) => {
    let count = 0;
    for (let n = 0, at = 0; n < starts.length && at < next.length; ) {
      const ahead = next[at] - starts[n] - 2 * offset;
      if (ahead === 0) kept[count++] = starts[n];
      if (ahead < 0) at++;
      else n++;
    }
    return count;
  });
}

/** Rising lists of places as one, with a slot once, and as the very form asked if any list has it so.
 * @param {Int32Array[]} lists @returns {Int32Array} */
function merge(lists) {
  const filled = lists.filter((list) => list.length);
  // A prefix may bring hundreds of lists. Merging them in pairs passes over each place only a few times.
  filled.sort((a, b) => a.length - b.length);
  for (let n = 0; n + 1 < filled.length; n += 2) filled.push(mergeTwo(filled[n], filled[n + 1]));
  return filled.at(-1) ?? new Int32Array();
}

/** @param {Int32Array} first @param {Int32Array} second */
function mergeTwo(first, second) {
  return listOf(first.length + second.length, (places) => {
    let count = 0;
    for (let i = 0, j = 0; i < first.length || j < second.length; ) {
      const one = i < first.length ? first[i] : PAST_THE_END;
      const other = j < second.length ? second[j] : PAST_THE_END;
      const ahead = (one >> 1) - (other >> 1);
      places[count++] = ahead < 0 ? one : ahead > 0 ? other : one | other;
      if (ahead <= 0) i++;
      if (ahead >= 0) j++;
    }
    return count;
  });
}
