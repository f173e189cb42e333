// The client's calls. Each preview is proved.
import { allInOrder } from "../../../edge/store.js";
import { provePreview, wrongPreview } from "../../../templates/client/previews.js";
import * as routes from "./routes.js";

/** @import { Crossref, Crossrefs, Links } from "../../../edge/schemas.js" */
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
  const prove = async (/** @type {Crossref} */ reference) => {
    const [{ quartet, sha256 }] = await provePreview(session, source, reference);
    if (reference.address !== quartet || reference.sha256 !== sha256) throw wrongPreview(reference.ref);
  };
  await allInOrder(references.map(prove));
}
