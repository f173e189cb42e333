// The client's call. A recording has no scripture text, so there is nothing to prove.
import * as routes from "./routes.js";

/** @import { Audio } from "../../../edge/schemas.js" */
/** @import { Outcome, Session } from "../../../templates/client/session.js" */

/** @param {Session} session @param {string} given @param {object} _options @returns {Promise<Outcome<Audio>>} */
export async function audio(session, given, _options) {
  await session.trusted();
  return { document: await session.ask(routes.audio, { given }), verified: false };
}
