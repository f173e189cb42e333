// A quotation's verdict rests on the site's index and spelling rules, which no hash covers. So it is checked again here,
// against proved verses and with our own rules alone.
import { Index } from "../../edge/query.js";
import * as quote from "../../edge/quote.js";
import { Comparison } from "../../edge/quote-comparison.js";
import { WordReader, languageOf } from "../../edge/quote-words.js";
import { unlessRefused } from "../../edge/store.js";
import { Words } from "../../edge/words.js";
import { unproved } from "./errors.js";
import { KNOWLEDGE } from "./knowledge.js";

/** @import { Passages, QuoteCheck, Verse } from "../../edge/schemas.js" */
/** @import { Session } from "./session.js" */

/** @param {Session} session @param {string} text @param {string} [ref] */
export async function checkQuote(session, text, ref) {
  /** @type {QuoteCheck} */
  const answer = await session.ask(quote.respond, {}, { text, ref });
  const source = await session.trusted(answer.source);
  // A citation that the source lacks has no text to prove, and the verdict has allowed for that.
  const cited = ref ? await unlessRefused(session.passage(ref)) : undefined;
  if (!answer.ref) return { ...answer, verified: false };
  const verses = versesOf(await session.of(answer.source).passage(answer.ref, false));
  if (!sameRefs(verses, answer.verses)) throw unproved(`The site left out, repeated or swapped a verse of ${answer.ref}.`);

  const language = languageOf(await Index.open(source));
  const isFound = await isFaithful(text, verses, language);
  const isAtCited = cited ? await isFaithful(text, versesOf(cited), language) : undefined;
  const agrees = {
    exact: isFound && isAtCited !== false,
    elsewhere: isFound && !isAtCited,
    altered: !isFound && !isAtCited,
    not_found: false,
  };
  return { ...answer, verses, verified: Boolean(source.facts.pinned) && agrees[answer.verdict] };
}

/** @param {Passages} document */
const versesOf = ({ passages }) => passages.flatMap(({ verses }) => verses);

/** @param {Verse[]} some @param {Verse[]} others */
const sameRefs = (some, others) => some.length === others.length && some.every(({ ref }, n) => ref === others[n].ref);

/** The language is the site's word too, so English negations count in any case.
 * @param {string} text @param {Verse[]} verses @param {string} claimedLanguage */
async function isFaithful(text, verses, claimedLanguage) {
  const { quoting } = KNOWLEDGE.site;
  // An index with no lexicon, in which every word is spelt as it stands.
  const plain = { words: new Words(KNOWLEDGE.words), table: { respellings: [] }, modernWords: async (/** @type {string[]} */ forms) => forms };
  for (const language of new Set(["en", claimedLanguage])) {
    const reader = new WordReader(/** @type {any} */ (plain), quoting, language);
    const comparison = new Comparison(reader, await reader.quotation(text), await reader.passage(verses));
    if (comparison.match({ ...quoting.limits })?.differences.length !== 0) return false;
  }
  return true;
}
