// The original words of the chosen verses in the panel. With a lexicon, each has a gloss and leads to its entry.
import * as addresses from "../../../edge/addresses.js";
import { make } from "../dom.js";
import { _, cite } from "../messages.js";
import { entryPageOf, file, siteFile } from "../site.js";
import { credit, layerDocument, prepare, scriptOf } from "./frame.js";
import { parse } from "./parsing.js";
import { transliterate } from "./transliteration.js";

/** @import { Glosses, StudyTable, Word, WordForm, Words, WordsVerse } from "../../../edge/schemas.js" */
/** @import { Outcome } from "../outcome.js" */

/** A word's Strong's numbers, each with its gloss if the lexicon has one.
 * @typedef {(word: WordForm) => {id: string, gloss?: string}[]} Lookup */

/** @param {Words} answer @param {StudyTable} study @returns {Promise<Lookup>} */
async function lookupFor({ verses, source }, { layers: { lexicon } }) {
  const words = verses.flatMap((verse) => verse.words).flatMap((word) => [word, ...(word.q ?? [])]);
  const needsLemmas = lexicon && words.some(({ s, l }) => l && !s);
  const byLemma = new Map(Object.entries(needsLemmas ? (await file(addresses.concordance("index"), source)).lemmas : {}));
  /** @param {WordForm} word @returns {string[]} */
  const idsOf = ({ s, also = [], l }) => [s ?? byLemma.get(l ?? ""), ...also].filter(Boolean);
  const { packs } = lexicon ? await siteFile(addresses.definitions("index")) : { packs: [] };
  const tables = new Set(words.flatMap(idsOf).filter((id) => packs.includes(addresses.lexiconPack(id))).map(addresses.glosses));
  /** @type {Glosses} */
  const glosses = Object.assign({}, ...(await Promise.all([...tables].map(siteFile))));
  return (word) => idsOf(word).map((id) => ({ id, gloss: glosses[id]?.gloss }));
}

/** A code of an unknown scheme is shown as it is. @param {WordForm} word */
function parsingOf({ m = "", pos }) {
  const readings = m.split(" ").map((code) => {
    const parts = parse(code, pos)?.map((terms) => terms.map((term) => _(term)).join(_(", ")));
    return parts?.join(" + ") ?? [pos, code].filter(Boolean).join(" ");
  });
  return readings.join(" / ");
}

/** @param {WordForm} word @param {Lookup} lookUp @param {string} [role] how it stands to the text */
function described(word, lookUp, role) {
  const entries = lookUp(word);
  const meanings = entries.map(({ id, gloss }) => {
    const number = make("small", {}, id);
    return gloss === undefined ? number : make("a", { href: entryPageOf(id), lang: "en" }, `${gloss} `, number);
  });
  const lemma = word.l && !entries.some(({ gloss }) => gloss) ? [make("bdi", scriptOf(word.l), word.l)] : [];
  return make(
    "div",
    { class: "word" },
    make("p", { class: "form" }, make("bdi", scriptOf(word.w), word.w), " ", make("i", { dir: "ltr" }, transliterate(word.w))),
    make("p", { class: "meaning" }, ...[...lemma, ...meanings].flatMap((node) => [node, " "])),
    make("p", { class: "parsing" }, ...(role ? [make("b", {}, role), " "] : []), parsingOf(word)),
  );
}

/** @param {Word} word @param {Lookup} lookUp */
function item(word, lookUp) {
  if (!word.q) return make("li", {}, described(word, lookUp));
  // A word that is read but not written comes in the reading of its neighbour, which is itself read as it is written.
  const isAsWritten = (/** @type {WordForm} */ form) => form.w === word.w;
  const written = word.q.some(isAsWritten) ? [] : [described(word, lookUp, _("Written (ketiv)"))];
  const read = word.q.map((form) => described(form, lookUp, isAsWritten(form) ? "" : _("Read (qere)")));
  return make("li", { class: "variant" }, ...written, ...read);
}

/** @param {string} ref a verse or a range @param {StudyTable} study
 * @param {boolean} isOriginal false where the site has only this translation's own tags @returns {Promise<Outcome>} */
export async function taggedWords(ref, study, isOriginal) {
  const [found] = await Promise.all([layerDocument(addresses.words(ref)), prepare()]);
  const answer = /** @type {Words | undefined} */ (found);
  if (!answer?.verses.length) return { say: isOriginal ? _("The original has no words for this passage.") : _("No word of this passage has a number.") };
  const lookUp = await lookupFor(answer, study);
  const { verses, approximate, attribution } = answer;
  const nameOf = (/** @type {string} */ verse) => (isOriginal ? _("%(verse)s in the original", { verse }) : verse);
  /** @param {WordsVerse} verse */
  const section = (verse) => [
    ...(verse.ref === ref ? [] : [make("h3", {}, nameOf(`\u2068${cite(verse.display)}\u2069`))]),
    make("ol", { class: "words" }, ...verse.words.map((word) => item(word, lookUp))),
  ];
  const nodes = [make("div", {}, ...verses.flatMap(section)), credit(attribution)];
  if (nodes[0].querySelector("a")) nodes.push(credit(study.layers.lexicon));
  if (!isOriginal) return { say: _("These are this translation’s words, not the original’s. Its publisher tagged them, and a tag may belong to a nearby word."), nodes };
  return { say: approximate ? _("Approximate: the chapter’s verses do not line up exactly.") : _("The original words, in their order:"), nodes };
}
