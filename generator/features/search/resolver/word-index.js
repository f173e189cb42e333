// Finds where a term occurs, by a source's search index.
import * as addresses from "../../../../edge/addresses.js";
import { rowOf, rowsStarting } from "../../../../edge/sorted-lines.js";
import { rewrite } from "../../../../edge/patterns.js";
import { followedBy, merge, phrasePlaces } from "./place-lists.js";
import { fromGaps, keptWith } from "./slots.js";
import { Problem, ownProperty } from "../../../../edge/store.js";
import { Words, familyKey, shard } from "./words.js";

/** @import { Places, SearchIndex } from "../../../../edge/schemas.js" */
/** @import { PublishedSource } from "../../../../edge/scripture.js" */
/** @import { Term } from "./terms.js" */

/** What the vocabulary says of a form. `kin` is a looser stem. @typedef {{word: string, stem: string, kin?: string}} FormEntry */

// Shorter parts join by chance, as "be at" does. The vocabulary lists the short ones that belong together.
const MIN_JOINED_PART = 4;
const MIN_SPLIT_PART = 3;
// In the index, `bee"` is wherever an old text prints "bee", and `bee` is only where it means the insect.
const AS_PRINTED = '"';

/** What an index that release 0.2 wrote lacks. */
const NO_RULES = { sequences: {}, question: "", contractions: [], renown: "" };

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
    this.table = { ...NO_RULES, ...table };
    this.words = cutters.get(table) ?? new Words(this.table);
    cutters.set(table, this.words);
    this.lengths = table.lengths;
    /** This request's reads, so that no file is fetched twice. @type {Map<string, Promise<any>>} */
    this.read = new Map([["index", Promise.resolve(table)]]);
  }

  /** Where the term starts, rising, and its unknown words. A place is twice the slot, plus one for the very form asked.
   * @param {Term} term */
  async occurrences(term) {
    if (!term.quoted && term.forms.length === 1) {
      const places = await (term.prefix ? this.#prefixPlaces(term) : this.#wordPlaces(term));
      return { places, width: 1, unknown: places.length ? [] : term.typed };
    }
    const words = await Promise.all(term.forms.map(async (form) => this.#spellings(await this.find(form, true))));
    const unknown = term.typed.filter((_, n) => words[n].every(({ places }) => !places.length));
    if (words.some((spellings) => spellings.length > 1)) return { places: phrasePlaces(words), width: 1, unknown };
    return { places: words.map(([{ places }]) => places).reduce(followedBy), width: words.length, unknown };
  }

  /** Where the words are that only share a loose stem with this one. @param {Term} term */
  async kin({ forms }) {
    const { kin } = (forms.length === 1 && (await this.find(forms[0], false))) || {};
    return { places: await this.#places(kin ? { word: kin, stem: kin } : undefined, true), width: 1 };
  }

  /** That very word, as one and in each way that the text hyphenates it. @param {FormEntry | undefined} entry */
  async #spellings(entry, printed = true) {
    const family = entry ? ownProperty(await this.#shard("places", this.#placesShard(entry.stem)), entry.stem) : undefined;
    const hyphenated = Object.keys(family ?? {}).filter((word) => word.includes("-") && word.replaceAll("-", "") === entry?.word);
    const parted = hyphenated.map((word) => {
      const width = word.split("-").length;
      return { places: fromGaps(family[word], true).filter((_, n) => n % width === 0), width };
    });
    return [{ places: await this.#places(entry, true, printed), width: 1 }, ...parted];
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
    const spellings = await Promise.all(entries.map((entry) => this.#spellings(entry, false)));
    return merge(spellings.flat().map(({ places }) => places));
  }

  /** @param {FormEntry | undefined} entry @param {boolean} exact */
  async #places(entry, exact, printed = false) {
    if (!entry) return new Int32Array();
    /** @type {Places} */
    const families = await this.#shard("places", this.#placesShard(entry.stem));
    const asked = printed ? [entry.word, entry.word + AS_PRINTED] : [entry.word];
    const isAsked = (/** @type {string} */ word) => asked.includes(exact ? word : word.replaceAll("-", ""));
    const family = Object.entries(ownProperty(families, entry.stem) ?? {});
    const wanted = family.filter(([word]) => isAsked(word) || !(exact || word.endsWith(AS_PRINTED)));
    const key = `${entry.stem} ${wanted.map(([word]) => `${word} ${isAsked(word)}`)}`;
    return keptWith(families, key, () => merge(wanted.map(([word, gaps]) => fromGaps(gaps, isAsked(word)))));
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
    return this.load(this.source.prefix + addresses.searchShard(kind, number));
  }

  /** A file by its path from the site's root, which counts among this request's reads. @param {string} path */
  load(path, isParsed = true) {
    const { store } = this.source;
    const table = this.read.get(path) ?? (isParsed ? store.table(path) : store.need(path));
    this.read.set(path, table);
    return table;
  }

  get readsLeft() {
    return this.source.site.limits.reads - this.read.size;
  }

  /** Those that are left once the hits' texts have theirs. */
  get spareReads() {
    return this.readsLeft - Math.ceil(this.lengths.length / this.table.packSize);
  }
}

/** @param {string} form @param {string} row @returns {FormEntry} */
function parseEntry(form, row) {
  const [word, stem, kin] = row.split(" ");
  return { word: word || form, stem: stem || word || form, kin };
}
