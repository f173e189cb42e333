// The client's call. Each verse's text is proved, if its source is trusted, and its words are the site's.
import { proveScattered } from "../../../templates/client/proving.js";
import * as routes from "./routes.js";

/** @import { Words } from "../../../edge/schemas.js" */
/** @import { Outcome, Session } from "../../../templates/client/session.js" */

/** @param {Session} session @param {string} given @param {{original?: string}} options @returns {Promise<Outcome<Words>>} */
export async function words(session, given, { original }) {
  /** @type {{document: Words}} */
  const { document } = await session.about(routes.words, { given, from: String(original ?? "") });
  if (!document.verses.length) return { document, verified: false };
  const tagged = await (session.trust.names(document.source) ? session.trusted(document.source) : session.ifTrusted(document.source));
  if (!tagged) return { document, verified: false };
  const proved = await proveScattered(session, tagged, document.verses);
  const verses = document.verses.map((each, n) => ({ ...each, sha256: proved[n].sha256 }));
  return { document: { ...document, verses }, verified: false, root: session.trust.rootToProve(tagged) };
}
