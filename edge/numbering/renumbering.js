// Suggests what a reference that is out of range would mean in another numbering.
import { NUMBERING_TABLE } from "../addresses.js";
import { schemeOf, translate } from "./numbering.js";
import { format } from "../references/references.js";
import { Problem } from "../store.js";

/** @import { Place } from "./numbering.js" */
/** @import { Reference } from "../references/references.js" */
/** @import { NumberingTable } from "../schemas.js" */
/** @import { PublishedSource } from "../scripture.js" */

export const OUT_OF_RANGE = ["chapter_range", "verse_range"];

// In the others nearly every Psalm has another number, so a mere slip would lead to the wrong one.
const CITED_SCHEMES = ["eng", "org"];

/** As `source.check`, with a suggestion for what is out of range. @param {PublishedSource} source @param {Reference} reference */
export async function check(source, reference) {
  try {
    source.check(reference);
  } catch (problem) {
    if (problem instanceof Problem && OUT_OF_RANGE.includes(problem.name)) {
      problem.values.suggestion = await suggestion(source, reference);
    }
    throw problem;
  }
}

/** @param {PublishedSource} source @param {Reference} reference @returns {Promise<string | undefined>} */
async function suggestion(source, { book, chapter, first, last }) {
  if (!book || !source.outline.numbering?.[book] || !chapter || first === 0) return undefined;
  /** @type {NumberingTable} */
  const { schemes } = await source.store.table(NUMBERING_TABLE);
  const own = schemeOf(schemes, book, source.schemeOf(book));
  /** @param {number} verse @param {string} cited */
  const held = (verse, cited) =>
    translate([{ book, chapter, verse }], schemes[cited], own).filter((place) => place.book === book && has(source, place));
  for (const cited of CITED_SCHEMES) {
    const [start, end] = [held(first || 1, cited).at(0), held(last || first || 1, cited).at(-1)];
    if (!start || !end) continue;
    const isRange = end.chapter === start.chapter && end.verse > start.verse;
    if (first === undefined) return format({ book, chapter: start.chapter, first: start.verse > 1 ? start.verse : undefined });
    return format({ book, chapter: start.chapter, first: start.verse, last: isRange ? end.verse : undefined });
  }
  return undefined;
}

/** @param {PublishedSource} source @param {Place} place */
function has(source, { book, chapter, verse }) {
  const outline = source.outline.chapters[`${book}.${chapter}`];
  return Boolean(outline) && 1 <= verse && verse <= outline.last && !outline.missing?.includes(verse);
}
