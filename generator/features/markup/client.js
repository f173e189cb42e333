// The client's call. No root covers a note, so only the passage is proved.
import * as routes from "./routes.js";

/** @import { Annotations } from "../../../edge/schemas.js" */
/** @import { Outcome, Session } from "../../../templates/client/session.js" */

/** @param {Session} session @param {string} given @param {object} _options @returns {Promise<Outcome<Annotations>>} */
export async function annotations(session, given, _options) {
  const { document } = await session.about(routes.annotations, { given });
  return { document, verified: false };
}
