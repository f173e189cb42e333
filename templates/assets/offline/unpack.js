// Makes an edition's chapters and Merkle tree from its export. Fetching them would run a host's resolver for each.
import * as addresses from "../../../edge/addresses.js";
import { leafOf, parentsOf } from "../../../edge/crypto/proof.js";
import { fetchFresh } from "./published.js";

/** @import { Chapter, Tile, Verse } from "../../../edge/schemas.js" */
/** @import { Published } from "./published.js" */

/** The files of the compact layout, by their paths within the source. It fails unless the text leads to the root.
 * @param {Published} edition @returns {Promise<{name: string, documents: Map<string, object>}>} */
export async function unpack(edition) {
  const { source, facts, site } = edition;
  const packed = await (await fetchFresh(facts.prefix + addresses.jsonlExport(source))).blob();
  const lines = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).text();
  const [header, ...verses] = lines.trimEnd().split("\n").map((line) => JSON.parse(line));
  const tree = await levels(await Promise.all(verses.map(leafOf)));
  if (header.source !== source || tree.at(-1)?.[0] !== facts.root) throw new Error(`the export of ${source} does not lead to its root`);
  /** @type {[string, object][]} */
  const documents = [...chapters(edition, verses, header.apparatus), ...tiles(tree, verses.length, site.limits.tileHeight)];
  // Verify compares a page's notes with these.
  for (const [ref, marks] of Object.entries(header.layers?.markup ?? {})) {
    if (marks.some((/** @type {{text?: string}} */ mark) => mark.text)) documents.push([addresses.layer("markup", ref), { ref, source, marks }]);
  }
  return { name: header.name, documents: new Map(documents) };
}

/** @param {Published} edition @param {Verse[]} all @param {Record<string, Partial<Chapter>>} apparatus
 * @returns {[string, Chapter][]} */
function chapters({ source, outline }, all, apparatus) {
  const refs = outline.readingOrder.flatMap((book) => Object.keys(outline.chapters).filter((ref) => ref.startsWith(`${book}.`)));
  return refs.map((ref, n) => {
    const { index, last, missing } = outline.chapters[ref];
    const verses = all.slice(index, index + last - (missing?.length ?? 0));
    const { book, chapter } = verses[0];
    const document = {
      ref,
      display: `${book.name} ${chapter}`,
      book: { ...book, chapters: outline.books[book.id].lastChapter },
      chapter,
      ...apparatus[ref],
      source,
      quartet: addresses.quartet(book.ordinal, chapter, 0),
      prev: refs[n - 1] ?? null,
      next: refs[n + 1] ?? null,
      missing,
      verses,
    };
    return [addresses.chapter(ref), document];
  });
}

/** From the leaves up to the root. An odd node is paired with itself. @param {string[]} leaves */
async function levels(leaves) {
  const tree = [leaves];
  for (let level = leaves; level.length > 1; tree.push(level)) {
    if (level.length % 2) level.push(level[level.length - 1]);
    level = await parentsOf(level, level[level.length - 1]);
  }
  return tree;
}

/** As generator/build/files/tables.py cuts them. @param {string[][]} tree @param {number} count @param {number} height
 * @returns {[string, Tile][]} */
function tiles(tree, count, height) {
  const [low, high] = [tree.slice(0, -1).slice(0, height), tree.slice(height, -1)];
  return Array.from({ length: ((count - 1) >> height) + 1 }, (_, tile) => [
    addresses.tile(tile),
    {
      height: low.length,
      levels: (low.length ? low : tree).map((level, k) => level.slice(tile << (height - k), (tile + 1) << (height - k))),
      above: high.map((level, k) => level[(tile >> k) ^ 1]),
    },
  ]);
}
