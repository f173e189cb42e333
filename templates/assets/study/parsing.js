// A word's morphology code in plain words. The three schemes' codes cannot be mistaken for each other.
import { parseMorphGnt, parseRobinson } from "./greek-parsing.js";
import { parseHebrew } from "./hebrew-parsing.js";

/** The English terms of each part of a word, such as a prefix and a noun. It is undefined for a code of another scheme.
 * @param {string} code @param {string} [partOfSpeech] which MorphGNT gives apart @returns {string[][] | undefined} */
export function parse(code, partOfSpeech) {
  const greek = partOfSpeech ? parseMorphGnt(partOfSpeech, code) : parseRobinson(code);
  return greek ? [greek] : parseHebrew(code);
}
