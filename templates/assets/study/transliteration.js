// A Hebrew or Greek word in Latin letters, as an aid to saying it. docs/reference/queries.md gives the scheme.

/** @param {string} letters @param {string} sounds one for each letter, with spaces between */
const table = (letters, sounds) => new Map(sounds.split(" ").map((sound, n) => [letters[n], sound]));

const CONSONANTS = table("אבגדהוזחטיכךלמםנןסעפףצץקרשת", "ʾ b g d h v z ḥ t y k k l m m n n s ʿ p p ts ts q r sh t");
const WITHOUT_DAGESH = table("בכךפף", "v kh kh f f");
const [SHEVA, HATAF_QAMATS, HIRIQ, PATAH, QAMATS, DAGESH, METEG, SIN_DOT] = "\u05b0\u05b3\u05b4\u05b7\u05b8\u05bc\u05bd\u05c2";
/** Hiriq is last, as it is said last where a letter has two vowels, in Jerusalem. */
const VOWELS = table("\u05b1\u05b2\u05b3\u05b5\u05b6\u05b7\u05b8\u05b9\u05ba\u05bb\u05c7\u05b4", "e a o e e a a o o u o i");
const DIVINE_NAME = "יהוה";
const POINT = /[\u05b0-\u05bc]/;
const ACCENT = /[\u0591-\u05ae\u05bd]/;

const GREEK = table("αβγδεζηθικλμνξοπρσςτυφχψω", "a b g d e z ē th i k l m n x o p r s s t y ph ch ps ō");
const [ROUGH_BREATHING, DIAERESIS] = "\u0314\u0308";

/** @typedef {{letter: string, marks: string}} Marked */
/** `isLong` says that a vowel letter follows. @typedef {Marked & {vowel: string, isLong?: boolean}} Syllable */

/** @param {string} word decomposed @returns {Marked[]} */
const lettersOf = (word) => [...word.matchAll(/(\p{L})(\p{M}*)/gu)].map(([, letter, marks]) => ({ letter, marks }));

/** Each consonant with its vowel. A vav or yod that only spells a vowel joins the consonant before it.
 * @param {Marked[]} letters */
function syllablesOf(letters) {
  /** @type {Syllable[]} */
  const syllables = [];
  for (const [n, { letter, marks }] of letters.entries()) {
    const vowel = [...VOWELS].flatMap(([point, sound]) => (marks.includes(point) ? sound : [])).join("");
    const [before, next] = [syllables.at(-1), letters[n + 1]];
    const isShureq = letter === "ו" && marks.includes(DAGESH) && !vowel && !marks.includes(SHEVA);
    const isBare = before && !before.vowel && !before.marks.includes(SHEVA);
    const carriesVowel = next?.letter === "ו" && /^[^\u05b0-\u05b8]*[\u05b9\u05bc][^\u05b0-\u05b8]*$/.test(next.marks);
    const isPlainYod = letter === "י" && !POINT.test(marks) && !carriesVowel;
    if (isBare && (isShureq || (letter === "ו" && vowel === "o"))) Object.assign(before, { vowel: vowel || "u", isLong: true });
    else if (isShureq && !before) syllables.push({ letter: "", marks: "", vowel: "u" });
    else if (isPlainYod && before && (/[ie]$/.test(before.vowel) || (before.vowel && next?.letter === "ו"))) before.isLong = true;
    else syllables.push({ letter, marks, vowel });
  }
  return syllables;
}

/** @param {Syllable} syllable @param {number} n @param {Syllable[]} all */
function pointedSound({ letter, marks, vowel }, n, all) {
  const [before, next] = [all[n - 1], all[n + 1]];
  const hasDagesh = marks.includes(DAGESH);
  const isDoubled = hasDagesh && Boolean(before?.vowel) && Boolean(next) && letter !== "ה";
  let consonant = marks.includes(SIN_DOT) ? "s" : (!hasDagesh && WITHOUT_DAGESH.get(letter)) || (CONSONANTS.get(letter) ?? "");
  if (letter === "א" && (!before || !(vowel || marks.includes(SHEVA)))) consonant = "";
  if (isDoubled && consonant.length === 1) consonant += consonant;
  if (marks.includes(SHEVA)) {
    const followsLongVowel = before && (before.isLong || (before.marks.includes(METEG) && before.vowel !== "i"));
    const isSaid = next && (!before || isDoubled || followsLongVowel || (n > 1 && before.marks.includes(SHEVA)));
    return consonant + (isSaid ? "e" : "");
  }
  const isFurtive = !next && before?.vowel && marks.includes(PATAH) && "חעה".includes(letter);
  if (isFurtive) return `a${consonant}`;
  const isKol = letter === "כ" && next?.letter === "ל" && n === all.length - 2 && !next.vowel && !ACCENT.test(marks);
  const isShortQamats = marks.includes(QAMATS) && !marks.includes(HIRIQ) && (isKol || next?.marks.includes(HATAF_QAMATS));
  return consonant + (isShortQamats ? "o" : vowel);
}

/** @param {string} word */
function hebrew(word) {
  const letters = lettersOf(word);
  // The name's vowels are those of the word that is read in its place.
  const hasName = letters.map(({ letter }) => letter).join("").endsWith(DIVINE_NAME);
  const rest = hasName ? letters.slice(0, -DIVINE_NAME.length) : letters;
  const sounds = POINT.test(word) ? syllablesOf(rest).map(pointedSound) : rest.map(({ letter }) => CONSONANTS.get(letter));
  return [sounds.join(""), hasName ? "YHWH" : ""].filter(Boolean).join("-");
}

/** @param {string} word */
function greek(word) {
  const letters = lettersOf(word.toLowerCase());
  const sounds = letters.map(({ letter, marks }, n) => {
    const [before, next] = [letters[n - 1], letters[n + 1]];
    if (letter === "γ" && next && "γκξχ".includes(next.letter)) return "n";
    if (letter === "ρ" && !before) return "rh";
    const endsDiphthong = before && "αεηο".includes(before.letter) && !marks.includes(DIAERESIS);
    const startsDiphthong = next?.letter === "ι" && !next.marks.includes(DIAERESIS);
    return letter === "υ" && (endsDiphthong || startsDiphthong) ? "u" : (GREEK.get(letter) ?? "");
  });
  // An opening upsilon is always rough, so a text without breathings still shows that much.
  const isRough = letters[0].letter === "υ" || letters.some(({ letter, marks }) => letter !== "ρ" && marks.includes(ROUGH_BREATHING));
  const latin = (isRough ? "h" : "") + sounds.join("");
  return /^\P{L}*\p{Lu}/u.test(word) ? latin.charAt(0).toUpperCase() + latin.slice(1) : latin;
}

/** It is empty for a word in any other script. @param {string} text */
export function transliterate(text) {
  const words = text.normalize("NFD").replaceAll("/", "").split(/[\s\u05be]+/);
  const latin = words.map((word) => (/[א-ת]/.test(word) ? hebrew(word) : /[α-ω]/i.test(word) ? greek(word) : ""));
  return latin.filter(Boolean).join(" ");
}
