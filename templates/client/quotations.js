// A quotation's verdict rests on the site's index and spelling rules, which no hash covers. So it is compared with the
// proved verses a second time. generator/client/quotations.py is the twin.
import { fill } from "../../edge/answers.js";
import { compiled, rewrite } from "../../edge/patterns.js";
import { Index } from "../../edge/query.js";
import * as quote from "../../edge/quote.js";
import { Comparison } from "../../edge/quote-comparison.js";
import { WordReader, languageOf } from "../../edge/quote-words.js";
import { PublishedSource } from "../../edge/scripture.js";
import { unlessRefused } from "../../edge/store.js";
import { Words } from "../../edge/words.js";
import { unproved } from "./errors.js";
import { KNOWLEDGE } from "./knowledge.js";

/** @import { Difference, Passages, QuoteCheck, Verse } from "../../edge/schemas.js" */
/** @import { Checked } from "./api.js" */
/** @import { Session } from "./session.js" */

/** @param {Session} session @param {string} text @param {string} [ref] @returns {Promise<Checked<QuoteCheck>>} */
export async function checkQuote(session, text, ref) {
  const { root, publisher } = session.options;
  if (root || publisher) session.store.listed = (id) => session.ifTrusted(id);
  /** @type {QuoteCheck} */
  const answer = await session.ask(quote.respond, {}, { text, ref });
  const source = await session.trusted(answer.source);
  // A citation that the source lacks has no text to prove, and the verdict has allowed for that.
  const cited = ref ? await unlessRefused(session.passage(ref)) : undefined;
  if (!answer.ref) return { ...answer, verified: false };
  const verses = versesOf(await session.of(answer.source).passage(answer.ref, false));
  if (!sameRefs(verses, answer.verses)) throw unproved(`The site left out, repeated or swapped a verse of ${answer.ref}.`);

  const isEnglish = verses.some((verse) => compiled(KNOWLEDGE.spelling.englishText).test(verse.text));
  const language = isEnglish ? "en" : languageOf(await Index.open(source));
  const isPinned = Boolean(source.facts.pinned);
  if (!answer.differences.length) {
    const index = await Index.open(await PublishedSource.open(session.store, cited?.source ?? session.id));
    const differences = await differencesOf(text, verses, language, index);
    const message = fill(KNOWLEDGE.site.quoting.messages.altered, { display: answer.display ?? answer.ref, source: answer.source });
    if (differences.length) return { ...answer, verdict: "altered", message, verses, differences, verified: isPinned };
  }
  const isFound = await isFaithful(text, verses, language);
  const isAtCited = cited ? await isFaithful(text, versesOf(cited), language) : undefined;
  const agrees = {
    exact: isFound && isAtCited !== false,
    elsewhere: isFound && !isAtCited,
    altered: !isFound && !isAtCited,
    not_found: false,
  };
  return { ...answer, verses, verified: isPinned && agrees[answer.verdict] };
}

/** @param {Passages} document */
const versesOf = ({ passages }) => passages.flatMap(({ verses }) => verses);

/** @param {Verse[]} some @param {Verse[]} others */
const sameRefs = (some, others) => some.length === others.length && some.every(({ ref }, n) => ref === others[n].ref);

/** By our rules alone. The language is the site's word too, so English negations count in any case.
 * @param {string} text @param {Verse[]} verses @param {string} claimedLanguage */
async function isFaithful(text, verses, claimedLanguage) {
  for (const language of new Set(["en", claimedLanguage])) {
    if ((await differencesOf(text, verses, language)).length) return false;
  }
  return true;
}

/** @param {string} text @param {Verse[]} verses @param {string} language @param {Index} [site] @returns {Promise<Difference[]>} */
async function differencesOf(text, verses, language, site) {
  const { quoting } = KNOWLEDGE.site;
  const reader = new WordReader(screenedIndex(language, site), quoting, language);
  const quotation = await reader.quotation(text);
  const match = quotation.words.length ? new Comparison(reader, quotation, await reader.passage(verses)).match({ ...quoting.limits }) : undefined;
  return match?.differences ?? [{ kind: "changed", ref: verses[0].ref, quoted: text, actual: verses[0].text }];
}

/** Our rules for a language's words, with as much of a site's index as could be only spelling, or with none of it.
 * @param {string} language @param {Index} [site] @returns {any} as much of an Index as a WordReader uses */
function screenedIndex(language, site) {
  const { english, oldEnglish, otherLanguages, respellings, variantLetters } = KNOWLEDGE.spelling;
  const rules = language !== "en" ? otherLanguages : site?.table.word === oldEnglish.word ? oldEnglish : english;
  const splits = Object.entries(site?.table.splits ?? {}).filter(([form, words]) => maySpell(form, words));
  const letters = Object.entries(site?.table.letters ?? {}).filter(([one, other]) => compiled(variantLetters).test(one + other));
  return {
    words: new Words({ ...rules, splits: Object.fromEntries(splits), letters: { ...rules.letters, ...Object.fromEntries(letters) } }),
    table: { respellings, alignment: { language } },
    /** @param {string[]} forms */
    async modernWords(forms) {
      const claimed = site ? await site.modernWords(forms) : [];
      return forms.map((form, n) => (claimed[n] && !maySpell(form, claimed[n]) ? form : claimed[n]));
    },
  };
}

/** @param {string} form @param {string} word */
function maySpell(form, word) {
  if (form === word.replaceAll(" ", "")) return true;
  const { likeness, distinct } = KNOWLEDGE.spelling;
  // In old printing a macron stands for a missing m or n.
  const isAlike = ["m", "n"].some((nasal) => rewrite(form.replaceAll("\u0304", nasal), likeness) === rewrite(word, likeness));
  return isAlike && !distinct.includes(` ${form} `);
}
