// The routes of a source's layers. Each answer is cut from a layer's file for the chapter.
import * as addresses from "../../../edge/addresses.js";
import * as answers from "../../../edge/answers.js";
import { inAChapter } from "../../../edge/by-reference.js";
import { format } from "../../../edge/references/references.js";
import { Problem, encode } from "../../../edge/store.js";

/** @import { Call } from "../../../edge/router.js" */
/** @import { Annotation, Annotations } from "../../../edge/schemas.js" */

/** @param {Call} call */
export async function layer(call) {
  const name = call.parts.layer;
  const asked = await askedVerses(call);
  const rows = await rowsOf(call, asked, name);
  return answers.document(call, encode({ ref: asked.ref, source: call.source, [call.site.layers[name].key]: rows }));
}

/** @param {Call} call */
export async function annotations(call) {
  const { source, site } = call;
  const asked = await askedVerses(call);
  const { ref, chapter, includes } = asked;
  const { outline, store, prefix } = asked.source;
  const hasOnlyNotes = outline.notes.length > 0 && !outline.layers.includes("markup");
  const rows = hasOnlyNotes ? [] : await rowsOf(call, asked, "markup");
  /** @type {Record<string, number>} */
  const counts = {};
  /** @type {Annotation[]} */
  const own = rows
    .filter(({ kind }) => site.layers.markup.notes.includes(kind))
    .map(({ verse, kind, start, text, anchor, targets }) => {
      // Verse 0 is the chapter's title.
      const place = verse ? `${chapter}.${verse}` : chapter;
      counts[place] = (counts[place] ?? 0) + 1;
      const id = `${source}:${place}:${counts[place]}`;
      return { id, kind, ref: place, start, text, source, anchor, targets: targets?.split(" ") };
    });
  /** @type {Annotation[]} */
  const accepted = outline.notes.includes(chapter) ? await store.json(prefix + addresses.notesTable(chapter)) : [];
  const listed = own.concat(accepted.filter((note) => includes(Number(note.ref.split(".")[2]))));
  /** @type {Annotations} */
  const document = { ref, source, count: listed.length, annotations: listed };
  return answers.document(call, encode(document));
}

/** @param {Call} call */
async function askedVerses(call) {
  const { source, reference, book, chapter } = await inAChapter(call);
  const { first, last = first } = reference;
  /** @param {number} verse */
  const includes = (verse) => !first || !last || (first <= verse && verse <= last);
  return { source, ref: format(reference), chapter: `${book}.${chapter}`, includes };
}

/** The layer's rows for the verses that were asked for.
 * @param {Call} call @param {Awaited<ReturnType<typeof askedVerses>>} asked @param {string} name */
async function rowsOf(call, { source, chapter, includes }, name) {
  if (!source.outline.layers.includes(name)) throw new Problem("lacks_layer", { source: source.id, name });
  /** @type {Record<string, any>[]} */
  const all = (await source.store.json(source.prefix + addresses.layer(name, chapter)))[call.site.layers[name].key];
  return all.filter(({ verse }) => includes(verse));
}
