// The codes of the Open Scriptures Hebrew Bible, such as HC/Vqw3ms: H or A for the language, and then a code for each
// prefix, for the word itself and for each suffix.
import { N_, PERSON, joined, spell } from "./codes.js";

/** @import { Terms } from "./codes.js" */

const UNKNOWN = "x";
const GENDER = { m: N_("masculine"), f: N_("feminine"), c: N_("common gender"), b: N_("masculine or feminine") };
const NUMBER = { s: N_("singular"), p: N_("plural"), d: N_("dual") };
const STATE = { a: N_("absolute"), c: N_("construct"), d: N_("determined") };
const OF_NOUN = [GENDER, NUMBER, STATE];
const OF_PERSON = [PERSON, GENDER, NUMBER];

/** Grammars in most languages keep these names, so they are not translated. @type {Record<string, Terms>} */
const STEMS = {
  H: {
    q: "Qal", Q: "Qal passive", N: "Niphal", p: "Piel", P: "Pual", h: "Hiphil", H: "Hophal", t: "Hithpael", o: "Polel",
    O: "Polal", r: "Hithpolel", m: "Poel", M: "Poal", k: "Palel", K: "Pulal", l: "Pilpel", L: "Polpal", f: "Hithpalpel",
    D: "Nithpael", j: "Pealal", i: "Pilel", u: "Hothpaal", c: "Tiphil", v: "Hishtaphel", w: "Nithpalel", y: "Nithpoel",
    z: "Hithpoel",
  },
  A: {
    q: "Peal", Q: "Peil", u: "Hithpeel", p: "Pael", P: "Ithpaal", M: "Hithpaal", a: "Aphel", h: "Haphel", s: "Saphel",
    e: "Shaphel", H: "Hophal", i: "Ithpeel", t: "Hishtaphel", v: "Ishtaphel", w: "Hithaphel", o: "Polel", z: "Ithpoel",
    r: "Hithpolel", f: "Hithpalpel", b: "Hephal", c: "Tiphel", m: "Poel", l: "Palpel", L: "Ithpalpel", O: "Ithpolel",
    G: "Ittaphal",
  },
};

/** @type {Terms} */
const PARTICIPLES = { r: N_("active participle"), s: N_("passive participle") };
const CONJUGATIONS = {
  p: N_("perfect"), q: N_("sequential perfect"), i: N_("imperfect"), w: N_("sequential imperfect"),
  h: N_("cohortative"), j: N_("jussive"), v: N_("imperative"), a: N_("infinitive absolute"), c: N_("infinitive construct"),
};

/** Every part of speech but the verb, by the one or two letters that start its code. @type {Terms} */
const KINDS = {
  Aa: N_("adjective"), Ac: N_("numeral"), Ag: N_("name of a people"), Ao: N_("ordinal number"),
  C: N_("conjunction"), D: N_("adverb"),
  Nc: N_("noun"), Nx: N_("noun"), Ng: N_("name of a people"), Np: N_("proper name"),
  Pd: N_("demonstrative pronoun"), Pf: N_("indefinite pronoun"), Pi: N_("interrogative pronoun"),
  Pp: N_("personal pronoun"), Pr: N_("relative pronoun"),
  R: N_("preposition"), Rd: N_("preposition with article"),
  Sd: N_("suffix of direction"), Sh: N_("added he"), Sn: N_("added nun"), Sp: N_("pronoun suffix"),
  T: N_("particle"), Ta: N_("particle of affirmation"), Td: N_("article"), Te: N_("particle of exhortation"),
  Ti: N_("interrogative particle"), Tj: N_("interjection"), Tm: N_("demonstrative particle"),
  Tn: N_("negative particle"), To: N_("object marker"), Tr: N_("relative particle"),
};

/** @param {string} code @param {string} language */
function part(code, language) {
  if (code[0] !== "V") return spell([code.slice(0, 2), ...code.slice(2)], [KINDS, ...("AN".includes(code[0]) ? OF_NOUN : OF_PERSON)], UNKNOWN);
  const inflection = code[2] in PARTICIPLES ? [PARTICIPLES, ...OF_NOUN] : [CONJUGATIONS, ...OF_PERSON];
  return spell(code, [{ V: N_("verb") }, STEMS[language], ...inflection], UNKNOWN);
}

/** The terms of each part of the word, or undefined if this is no such code. @param {string} code */
export function parseHebrew(code) {
  const language = code[0];
  if (!Object.hasOwn(STEMS, language)) return undefined;
  const parts = code.slice(1).split("/").map((each) => part(each, language));
  if (language === "A") parts[0] = joined([N_("Aramaic")], parts[0]);
  return parts.every(Boolean) ? /** @type {string[][]} */ (parts) : undefined;
}
