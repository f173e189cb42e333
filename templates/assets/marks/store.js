// A reader's bookmarks, highlights and notes, in this browser alone. docs/reference/formats.md gives their stored form.
import { SOURCE_ID } from "../../../edge/addresses.js";
import { _ } from "../messages.js";
import { PREFIX, markKeys, onOtherTabs } from "./keys.js";

/** `ref` is in the numbers of `source`, whose name is `edition`. `display` and `words` are as the reader saw them.
 * @typedef {{version: 1, kind: "bookmark" | "highlight" | "note", source: string, edition: string, ref: string,
 *   display: string, words: string, time: string, colour?: string, note?: string}} Mark */
/** @typedef {{key: string, mark: Mark}} Stored */

const COLOURS = ["yellow", "green", "blue", "pink"];
export const MAX_NOTE = 20_000;

/** @type {Set<() => unknown>} */
const listeners = new Set();
const announce = () => listeners.forEach((listener) => listener());
onOtherTabs(announce);

/** @param {() => unknown} listener */
export const onMarks = (listener) => listeners.add(listener);

/** @param {any} mark @returns {mark is Mark} */
export function isMark(mark) {
  const hasTexts = ["source", "edition", "ref", "display", "words", "time"].every((name) => typeof mark?.[name] === "string");
  const isWhole = hasTexts && mark.version === 1 && /^\w+\.\d{1,3}\.\d{1,3}(-\d{1,3})?$/.test(mark.ref) && SOURCE_ID.test(mark.source);
  return isWhole && (mark.kind === "bookmark" || (mark.kind === "highlight" ? COLOURS.includes(mark.colour) : mark.kind === "note" && typeof mark.note === "string"));
}

/** The oldest first. What cannot be read, such as a later version's mark, is left alone. Throws if the store is blocked.
 * @returns {Stored[]} */
export function allMarks() {
  const stored = markKeys().flatMap((key) => {
    try {
      const mark = JSON.parse(localStorage.getItem(key) ?? "");
      return isMark(mark) ? [{ key, mark }] : [];
    } catch {
      return [];
    }
  });
  return stored.sort((a, b) => a.mark.time.localeCompare(b.mark.time));
}

/** It adds first, so a full store loses nothing. Throws if the store is full or blocked.
 * @param {Mark[]} added @param {Stored[]} [removed] @returns {Stored[]} those added */
export function changeMarks(added, removed = []) {
  try {
    const stored = added.map((mark) => ({ key: PREFIX + crypto.getRandomValues(new BigUint64Array(1))[0].toString(36), mark }));
    for (const { key, mark } of stored) localStorage.setItem(key, JSON.stringify(mark));
    for (const { key } of removed) localStorage.removeItem(key);
    return stored;
  } finally {
    announce();
  }
}

/** @param {unknown} error from the store */
export const whyNotKept = (error) =>
  error instanceof DOMException && error.name === "QuotaExceededError"
    ? _("Not saved: this browser’s space for the site is full. Export your marks, and remove some.")
    : _("This browser does not let the site keep anything, so marks cannot be saved.");
