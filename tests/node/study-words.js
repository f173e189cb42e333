// Reads {parse: [[code, partOfSpeech]], transliterate: [word]} and prints what the pages' modules make of each.
import { readFileSync } from "node:fs";
import { parse } from "../../templates/assets/study/parsing.js";
import { transliterate } from "../../templates/assets/study/transliteration.js";

/** @type {{parse?: [string, string?][], transliterate?: string[]}} */
const asked = JSON.parse(readFileSync(0, "utf8"));
const parsings = (asked.parse ?? []).map(([code, partOfSpeech]) => parse(code, partOfSpeech) ?? null);
console.log(JSON.stringify([...parsings, ...(asked.transliterate ?? []).map(transliterate)]));
