// Turns positions in the canon into verse objects.
import { firstFrom } from "./ranking.js";
import { sha256 } from "./sha256.js";
import { decode, parse } from "./store.js";

/** @typedef {import("./store.js").Table} Table */
/** @typedef {import("./scripture.js").Source} Source */

const OLD_TESTAMENT = 39;
const LINE_FEED = 10;

/** From chapter documents if they are few enough. Otherwise from the packs, which are fewer and far larger.
 * @param {Source} source @param {number[]} verses @param {number} packSize @param {number} mostReads
 * @returns {Promise<Table[]>} */
export async function verseObjects(source, verses, packSize, mostReads) {
  const { store, prefix, outline } = source;
  const refs = Object.keys(outline.chapters);
  const starts = refs.map((ref) => outline.chapters[ref][1]);
  const places = verses.map((verse) => {
    const at = firstFrom(starts, verse + 1) - 1;
    return { ref: refs[at], offset: verse - starts[at], pack: Math.floor(verse / packSize), line: (verse % packSize) + 1 };
  });
  const needed = places.map(({ ref }) => ref);
  if (new Set(needed).size <= mostReads) {
    const chapters = await eachOnce(needed, async (ref) => decode(await store.need(`${prefix}api/v1/chapters/${ref}`)));
    return places.map(({ offset }, n) => cut(chapters[n], offset));
  }
  const packs = await eachOnce(
    places.map(({ pack }) => pack),
    async (pack) => lines(await store.need(`${prefix}tables/search/text-${pack}.json`)),
  );
  return Promise.all(
    places.map(({ ref, offset, line }, n) => verse(source, ref, offset, JSON.parse(packs[n](line).replace(/,$/, "")))),
  );
}

/** One verse of a chapter document. Parsing the others too would be a fifth of a search's time.
 * @param {string} chapter @param {number} offset */
function cut(chapter, offset) {
  // The chapter and each verse start so, and no text can: its quotes are escaped.
  const start = '{"ref":"';
  const rest = chapter.split(start, offset + 3)[offset + 2] ?? "";
  return parse(start + rest.slice(0, rest.lastIndexOf('"}') + 2));
}

/** @template K, V @param {K[]} keys @param {(key: K) => Promise<V>} load */
function eachOnce(keys, load) {
  const loads = new Map([...new Set(keys)].map((key) => [key, load(key)]));
  return Promise.all(keys.map((key) => /** @type {Promise<V>} */ (loads.get(key))));
}

/** A function that decodes one line. @param {import("./store.js").Bytes} content */
function lines(content) {
  const starts = [0];
  return (/** @type {number} */ n) => {
    while (starts.length <= n + 1) starts.push(content.indexOf(LINE_FEED, starts.at(-1)) + 1);
    return decode(content.subarray(starts[n], starts[n + 1] - 1));
  };
}

/** @param {Source} source @param {string} chapterRef @param {number} offset @param {string} text */
async function verse({ site, outline, id, prefix }, chapterRef, offset, text) {
  const [book, chapter] = chapterRef.split(".");
  let n = offset + 1;
  for (const missing of outline.missing[chapterRef] ?? []) if (missing <= n) n++;
  const [name] = outline.books[book];
  const ordinal = Object.keys(site.books).indexOf(book) + 1;
  return {
    ref: `${chapterRef}.${n}`,
    display: `${name} ${chapter}:${n}`,
    book: { id: book, name, ordinal, testament: ordinal <= OLD_TESTAMENT ? "OT" : "NT" },
    chapter: Number(chapter),
    verse: n,
    text,
    source: id,
    sha256: await sha256(new TextEncoder().encode(`${chapterRef}.${n}\n${text}`)),
    quartet: `127.${ordinal}.${chapter}.${n}`,
    url: `${site.base}/${prefix}foundation/${book}/${chapter}#v${n}`,
  };
}
