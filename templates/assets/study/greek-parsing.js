// Robinson's codes, such as V-2AAI-3S, and MorphGNT's, such as V- with 3AAI-S--.
import { N_, PERSON, joined, spell } from "./codes.js";

/** @import { Terms } from "./codes.js" */

const CASE = { N: N_("nominative"), G: N_("genitive"), D: N_("dative"), A: N_("accusative"), V: N_("vocative") };
const NUMBER = { S: N_("singular"), P: N_("plural") };
const GENDER = { M: N_("masculine"), F: N_("feminine"), N: N_("neuter") };
const DEGREE = { C: N_("comparative"), S: N_("superlative") };
const DECLENSION = [CASE, NUMBER, GENDER];
const TENSE = { P: N_("present"), I: N_("imperfect"), F: N_("future"), A: N_("aorist") };
const VOICE = { A: N_("active"), M: N_("middle"), P: N_("passive") };
const MOOD = { I: N_("indicative"), S: N_("subjunctive"), O: N_("optative"), N: N_("infinitive"), P: N_("participle") };

const ROBINSON_VERB = [
  { ...TENSE, R: N_("perfect"), L: N_("pluperfect") },
  { ...VOICE, E: N_("middle or passive"), D: N_("middle"), O: N_("passive"), N: N_("middle or passive") },
  { ...MOOD, M: N_("imperative") },
];
const DEPONENT_VOICES = "DON";

/** @type {Terms} */
const ROBINSON_KINDS = {
  N: N_("noun"), A: N_("adjective"), T: N_("article"), P: N_("personal pronoun"), R: N_("relative pronoun"),
  C: N_("reciprocal pronoun"), D: N_("demonstrative pronoun"), K: N_("correlative pronoun"),
  I: N_("interrogative pronoun"), X: N_("indefinite pronoun"), Q: N_("correlative or interrogative pronoun"),
  F: N_("reflexive pronoun"), S: N_("possessive pronoun"),
};

/** @type {Terms} */
const UNINFLECTED = {
  ADV: N_("adverb"), CONJ: N_("conjunction"), COND: N_("conditional particle"), PRT: N_("particle"),
  PREP: N_("preposition"), INJ: N_("interjection"), ARAM: N_("Aramaic"), HEB: N_("Hebrew"),
  "N-PRI": N_("proper name"), "A-NUI": N_("numeral"), "N-LI": N_("letter"), "N-OI": N_("indeclinable noun"),
};
const REMARKS = { ...DEGREE, N: N_("negative"), I: N_("interrogative"), K: N_("joined with καί"), ATT: N_("Attic form") };
const OWNERS = { S: N_("one owner"), P: N_("several owners") };

const MORPHGNT_KINDS = {
  A: N_("adjective"), C: N_("conjunction"), D: N_("adverb"), I: N_("interjection"), N: N_("noun"), P: N_("preposition"),
  RA: N_("article"), RD: N_("demonstrative pronoun"), RI: N_("interrogative or indefinite pronoun"),
  RP: N_("personal pronoun"), RR: N_("relative pronoun"), V: N_("verb"), X: N_("particle"),
};
const MORPHGNT_VERB = [{ ...TENSE, X: N_("perfect"), Y: N_("pluperfect") }, VOICE, { ...MOOD, D: N_("imperative") }];

/** @param {string[]} remarks */
const remarksOf = (remarks) => spell(remarks, remarks.map(() => REMARKS));

/** @param {string[]} fields those after V */
function robinsonVerb([form = "", ...rest]) {
  const [, isSecond, letters] = /^(2?)(\w{3})$/.exec(form) ?? [];
  if (!letters) return undefined;
  const ending = letters[2] === "N" ? "" : (rest.shift() ?? "");
  return joined(
    [N_("verb")],
    spell(letters, ROBINSON_VERB),
    spell(ending, letters[2] === "P" ? DECLENSION : [PERSON, NUMBER]),
    DEPONENT_VOICES.includes(letters[1]) ? [N_("deponent")] : [],
    isSecond ? [N_("second form of the tense")] : [],
    remarksOf(rest),
  );
}

/** The terms of a code, or undefined if it is not one of Robinson's. @param {string} code */
export function parseRobinson(code) {
  const [kind, ...fields] = code.split("-");
  const [ending = "", ...remarks] = fields;
  if (kind === "V") return robinsonVerb(fields);
  if (Object.hasOwn(UNINFLECTED, kind)) return joined([UNINFLECTED[kind]], remarksOf(fields));
  if (Object.hasOwn(UNINFLECTED, `${kind}-${ending}`)) return joined([UNINFLECTED[`${kind}-${ending}`]], remarksOf(remarks));
  const before = kind === "S" ? [PERSON, OWNERS] : /^\d/.test(ending) ? [PERSON] : [];
  return joined(spell([kind, ...ending], [ROBINSON_KINDS, ...before, ...DECLENSION]), remarksOf(remarks));
}

/** The terms of a part of speech and its eight letters, or undefined if they are not MorphGNT's.
 * @param {string} partOfSpeech @param {string} code */
export function parseMorphGnt(partOfSpeech, code) {
  const [person = "-", tense = "-", voice = "-", mood = "-", ...declension] = code;
  const letters = [partOfSpeech.replace(/-$/, ""), tense, voice, mood, person, ...declension];
  return spell(letters, [MORPHGNT_KINDS, ...MORPHGNT_VERB, PERSON, ...DECLENSION, DEGREE], "-");
}
