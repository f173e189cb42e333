// The client's call. No root covers an entry.
import * as routes from "./routes.js";

/** @import { LexiconEntry } from "../../../edge/schemas.js" */
/** @import { Outcome, Session } from "../../../templates/client/session.js" */

/** @param {Session} session @param {string} given @param {object} _options @returns {Promise<Outcome<LexiconEntry>>} */
export async function lexicon(session, given, _options) {
  await session.trusted();
  return { document: await session.ask(routes.lexicon, { given }), verified: false };
}
