// What a publisher signed: a source's root and, by the hashes below its corpus entry, each chapter's title and headings.
import * as addresses from "../../edge/addresses.js";
import { textOf } from "../../edge/crypto/holohash.js";
import { corpusRecord, entryOf, hasEd25519, signedEntry } from "../../edge/crypto/signatures.js";
import { otherPublisher, unsupported } from "./errors.js";

/** @import { PublishedSource } from "../../edge/scripture.js" */
/** @import { Session } from "./session.js" */

/** The corpus entry and its DNA. Throws unless this publisher signed it.
 * @param {Session} session @param {PublishedSource} source @param {string} publisher */
export function signedCorpus({ store }, { id, prefix, facts }, publisher) {
  return store.proved(`signature ${id} ${facts.root}`, async () => {
    if (!(await hasEd25519())) throw unsupported("This browser or runtime has no Ed25519, so it cannot check a publisher. Give `root` instead.");
    const { records } = await store.json(prefix + addresses.DISCOVERY);
    if (!records) throw otherPublisher(`${id} is not signed, so ${publisher} cannot be its publisher.`);
    if (records.publisher !== publisher) throw otherPublisher(`${id} is signed by ${records.publisher}, and not by the trusted ${publisher}.`);
    const entry = await signedEntry(await store.json(corpusRecord(records), publisher), { publisher, source: id, root: facts.root });
    if (!entry) throw otherPublisher(`The trusted publisher ${publisher} did not sign ${id} with the root ${facts.root}.`);
    return { dna: records.dna, entry };
  });
}

/** The title, headings and bridges that were signed with a chapter.
 * @param {Session} session @param {PublishedSource} source @param {string} publisher @param {string} ref */
export async function signedApparatus(session, source, publisher, ref) {
  const { dna, entry } = await signedCorpus(session, source, publisher);
  /** @param {{entry: Uint8Array} | undefined} listed */
  const child = async (listed) => {
    const found = listed && entryOf(await session.store.json(addresses.record(dna, textOf([...listed.entry]))), listed.entry);
    if (!found) throw otherPublisher(`The site's record of ${ref} is not the one that the publisher signed.`);
    return found;
  };
  const book = await child(entry.books.find((/** @type {{id: string}} */ each) => each.id === ref.split(".")[0]));
  const { title, headings, bridges } = await child(book.chapters.find((/** @type {{ref: string}} */ each) => each.ref === ref));
  return { title, headings, bridges };
}
