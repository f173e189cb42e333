// Finds where a quotation may come from when it has another edition's words, by the wordings that help search.
import { likeness } from "../../search/resolver/likeness.js";
import { wordTerm } from "../../search/resolver/terms.js";
import { Ranking } from "../../search/resolver/ranking.js";
import { otherWitnesses } from "../../search/resolver/wordings.js";

/** @import { Index } from "../../search/resolver/word-index.js" */
/** @import { Leaves } from "./places.js" */
/** @import { TextWord } from "./words.js" */

const [MAX_WORDS, MAX_PLACES] = [12, 2];

/** The asked edition's verses whose other wordings are the most like the quotation's opening, each with the next verse.
 * @param {Index} index @param {TextWord[]} words @param {Set<string>} costless the forms that need no read of this index
 * @param {number} maxReads @returns {Promise<Leaves[]>} */
export async function inOtherWordings(index, words, costless, maxReads) {
  const { lengths, table: { stride } } = index;
  const positions = [...words.keys()].filter((at) => costless.has(words[at].form)).slice(0, MAX_WORDS);
  const terms = positions.map((at) => wordTerm(words[at].form, true));
  const own = await Promise.all(terms.map((term) => index.occurrences(term)));
  // A term's width takes in the words after it that are not sought.
  const found = own.map(({ places }, n) => ({ places, width: (positions[n + 1] ?? positions[n] + 1) - positions[n] }));
  const witnesses = found.length ? await otherWitnesses(index, terms, found, maxReads) : [];
  if (!witnesses.length) return [];
  const { scores, isNear } = likeness([{ terms: found, stride }, ...witnesses], index);
  return Ranking.of(isNear, scores, [0, lengths.length])
    .page(0, MAX_PLACES)
    .map(({ verse }) => ({ start: verse, stop: Math.min(verse + 2, lengths.length) }));
}
