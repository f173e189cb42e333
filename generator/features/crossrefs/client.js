// The client's calls. Each preview is proved.
import * as passages from "../../../edge/passages.js";
import { allInOrder } from "../../../edge/store.js";
import { unproved } from "../../../templates/client/errors.js";
import { proveRun } from "../../../templates/client/proving.js";
import * as routes from "./routes.js";

/** @import { Crossref, Crossrefs, Links } from "../../../edge/schemas.js" */
/** @import { PublishedSource } from "../../../edge/scripture.js" */
/** @import { Outcome, Session } from "../../../templates/client/session.js" */

/** @param {Session} session @param {string} given @param {{all?: boolean}} options
 * @returns {Promise<Outcome<Crossrefs>>} */
export async function crossrefs(session, given, { all }) {
  const { document, root } = await session.about(routes.crossrefs, { given }, { all: all ? 1 : "" });
  await provePreviews(session, document.references ?? []);
  return { document, verified: false, root: document.references && root };
}

/** @param {Session} session @param {string} given @param {{limit?: number}} options @returns {Promise<Outcome<Links>>} */
export async function links(session, given, { limit }) {
  const { document, root } = await session.about(routes.verseLinks, { given }, { limit });
  await provePreviews(session, document.links);
  return { document, verified: false, root };
}

/** @param {Session} session @param {Crossref[]} references */
async function provePreviews(session, references) {
  const source = await session.trusted();
  await allInOrder(references.map((reference) => provePreview(session, source, reference)));
}

/** A preview must be the opening verses of the passage that it names.
 * @param {Session} session @param {PublishedSource} source @param {Crossref} reference */
async function provePreview(session, source, { ref, text, address, sha256 }) {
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
  if (text !== verses.map((verse) => verse.text).join(" ") || address !== verses[0].quartet || sha256 !== verses[0].sha256) {
    throw unproved(`The site's preview of ${ref} is not the text of that passage.`);
  }
}
