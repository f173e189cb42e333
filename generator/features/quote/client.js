// A quotation's verdict rests on the site's index and spelling rules, which no hash covers. So it is compared with the
// proved verses a second time.
import { fill } from "../../../edge/answers.js";
import * as passages from "../../../edge/passages.js";
import { compiled, rewrite } from "../../../edge/patterns.js";
import { Index } from "../search/resolver/word-index.js";
import * as routes from "./routes.js";
import { Comparison } from "./resolver/comparison.js";
import { WordReader, languageOf } from "./resolver/words.js";
import { PublishedSource } from "../../../edge/scripture.js";
import { unlessRefused } from "../../../edge/store.js";
import { Words } from "../search/resolver/words.js";
import { unproved } from "../../../templates/client/errors.js";
import { CONSTANTS } from "../../../templates/client/constants.js";
import { holds } from "../../../templates/client/proving.js";

/** @import { Difference, Passages, QuoteCheck, Verse } from "../../../edge/schemas.js" */
/** @import { Outcome, Session } from "../../../templates/client/session.js" */

/** @param {Session} session @param {string} text @param {string} ref @param {object} _options
 * @returns {Promise<Outcome<QuoteCheck>>} */
export async function quote(session, text, ref, _options) {
  const { trust, store } = session;
  if (trust.isAnchored || !trust.acceptsDrafts) store.listed = (id) => session.ifTrusted(id);
  /** @type {QuoteCheck} */
  const answer = await session.ask(routes.quote, {}, { text, ref });
  const source = await session.trusted(answer.source);
  // A citation that the source lacks has no text to prove, and the verdict has allowed for that.
  const cited = ref ? (await unlessRefused(session.passage(ref)))?.document : undefined;
  if (!answer.ref) return { ...session.ofVerses(answer, source, []), verified: false };
  const verses = versesOf((await session.of(answer.source).passage(answer.ref, false)).document);
  if (!sameRefs(verses, answer.verses)) throw unproved(`The site left out, repeated or swapped a verse of ${answer.ref}.`);
  if (!trust.verifies) return session.ofVerses({ ...answer, verses }, source, verses);

  const languages = await languagesOf(verses, source);
  const checked = answer.differences.length ? { ...answer, verses } : await reviewed(session, text, { ...answer, verses }, languages[0], cited?.source);
  const citedVerses = cited ? versesOf(cited) : ref?.trim() ? undefined : [];
  const outcome = session.ofVerses(checked, source, verses);
  return { ...outcome, verified: outcome.verified && (await restsOnVerses(text, checked, languages, citedVerses)) };
}

/** A match, made `altered` if the index of the source `indexed` passed over more than spelling.
 * @param {Session} session @param {string} text @param {QuoteCheck} answer @param {string} language @returns {Promise<QuoteCheck>} */
async function reviewed({ store, id }, text, answer, language, indexed = id) {
  const { verses, cited, source } = answer;
  // Only old printing needs the site's table of spellings.
  const isOld = [{ text }, ...verses].some((each) => compiled(CONSTANTS.spelling.oldPrinting).test(each.text));
  const { differences, omitted } = await compared(text, verses, language, isOld ? await Index.open(await PublishedSource.open(store, indexed)) : undefined);
  const message = fill(CONSTANTS.site.quoting.messages.altered, { display: answer.display ?? "", source });
  if (differences.length) return { ...answer, verdict: "altered", message, differences, omitted };
  if (answer.verdict === "exact" && cited) {
    const spans = (await passages.read(await PublishedSource.open(store, source), cited)).cited;
    if (!verses.every((verse) => spans.some((span) => holds(span, verse)))) throw unproved(`The site gave ${answer.ref} when asked for ${cited}.`);
  }
  return { ...answer, omitted };
}

/** Whether proved verses alone show the verdict. `cited` is empty with no citation, and absent for a refused one.
 * @param {string} text @param {QuoteCheck} answer @param {string[]} languages @param {Verse[]} [cited] */
async function restsOnVerses(text, { verdict, verses, differences, omitted }, languages, cited) {
  if (verdict !== "exact" && (!cited || (cited.length && !(await compared(text, cited, languages[0])).differences.length))) return false;
  if (differences.length) return JSON.stringify(await compared(text, verses, languages[0])) === JSON.stringify({ differences, omitted });
  for (const language of languages) {
    if ((await compared(text, verses, language)).differences.some(({ kind }) => language === languages[0] || kind === "dropped")) return false;
  }
  return true;
}

/** Those whose negations the text may have, the likeliest first. Unless it is English, that is the site's word.
 * @param {Verse[]} verses @param {PublishedSource} source */
async function languagesOf(verses, source) {
  if (verses.some((verse) => compiled(CONSTANTS.spelling.englishText).test(verse.text))) return ["en"];
  return [languageOf(await Index.open(source)), ...CONSTANTS.site.quoting.languages.map(({ codes }) => codes[0])];
}

/** @param {Passages} document */
const versesOf = (document) => document.passages.flatMap(({ verses }) => verses);

/** @param {Verse[]} some @param {Verse[]} others */
const sameRefs = (some, others) => some.length === others.length && some.every(({ ref }, n) => ref === others[n].ref);

/** @param {string} text @param {Verse[]} verses @param {string} language @param {Index} [site]
 * @returns {Promise<{differences: Difference[], omitted: string[]}>} */
async function compared(text, verses, language, site) {
  const rules = CONSTANTS.site.quoting;
  const reader = new WordReader(screenedIndex(language, site), rules, language);
  const quotation = await reader.quotation(text);
  const match = quotation.words.length ? new Comparison(reader, quotation, await reader.passage(verses)).match({ ...rules.limits }) : undefined;
  if (match) return { differences: match.differences, omitted: match.omitted };
  return { differences: [{ kind: "changed", ref: verses[0].ref, quoted: text, actual: verses[0].text }], omitted: [] };
}

/** Our rules for a language's words, with as much of a site's index as could be only spelling, or with none of it.
 * @param {string} language @param {Index} [site] @returns {any} as much of an Index as a WordReader uses */
function screenedIndex(language, site) {
  const { english, oldEnglish, otherLanguages, respellings } = CONSTANTS.spelling;
  const rules = language !== "en" ? otherLanguages : site?.table.word === oldEnglish.word ? oldEnglish : english;
  const splits = Object.entries(site?.table.splits ?? {}).filter(([form, words]) => maySpell(form, words));
  return {
    words: new Words({ ...rules, splits: Object.fromEntries(splits) }),
    table: { respellings, alignment: { language } },
    /** @param {string[]} forms */
    async modernWords(forms) {
      const claimed = site ? await site.modernWords(forms) : [];
      return forms.map((form, n) => (isDistinct(form) || (claimed[n] && !maySpell(form, claimed[n])) ? form : claimed[n]));
    },
  };
}

/** @param {string} form @param {string} word */
function maySpell(form, word) {
  if (form === word.replaceAll(" ", "")) return true;
  const { likeness } = CONSTANTS.spelling;
  // In old printing a macron stands for a missing m or n.
  const isAlike = ["m", "n"].some((nasal) => rewrite(form.replaceAll("\u0304", nasal), likeness) === rewrite(word, likeness));
  return isAlike && !isDistinct(form);
}

/** @param {string} form */
const isDistinct = (form) => CONSTANTS.spelling.distinct.includes(` ${form} `);
