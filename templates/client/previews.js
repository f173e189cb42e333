// Proves the opening verses of a passage that an answer only names.
import * as passages from "../../edge/passages.js";
import { unproved } from "./errors.js";
import { proveRun } from "./proving.js";

/** @import { PublishedSource } from "../../edge/scripture.js" */
/** @import { Session } from "./session.js" */

/** A preview must be the opening verses of the passage that it names. They are returned.
 * @param {Session} session @param {PublishedSource} source @param {{ref: string, text: string}} preview */
export async function provePreview(session, source, { ref, text }) {
  const { cited } = await passages.read(source, ref);
  const runs = [];
  let wanted = source.site.limits.previewVerses;
  for (const part of cited.flatMap((span) => passages.byChapter(source, span))) {
    const numbers = part.verses.slice(0, wanted);
    if (!numbers.length) continue;
    const served = (await source.chapter(part.ref)).verses.filter(({ verse }) => numbers.includes(verse));
    if (String(served.map((verse) => verse.ref)) !== String(numbers.map((n) => `${part.ref}.${n}`))) throw unproved(`The site left out or swapped a verse of ${ref}.`);
    runs.push(await proveRun(session, source, served));
    wanted -= numbers.length;
  }
  const verses = runs.flat();
  if (text !== verses.map((verse) => verse.text).join(" ")) throw wrongPreview(ref);
  return verses;
}

/** @param {string} ref */
export const wrongPreview = (ref) => unproved(`The site's preview of ${ref} is not the text of that passage.`);
