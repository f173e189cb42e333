// The client's call. A topic has no scripture text, so there is nothing to prove.
import * as routes from "./routes.js";

/** @import { Topic } from "../../../edge/schemas.js" */
/** @import { Outcome, Session } from "../../../templates/client/session.js" */

/** @param {Session} session @param {string} given @param {object} _options @returns {Promise<Outcome<Topic>>} */
export async function topic(session, given, _options) {
  await session.trusted();
  return { document: await session.ask(routes.topic, { given }, {}), verified: false };
}
