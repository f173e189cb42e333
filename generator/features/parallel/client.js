// The client's call. No root covers the numbering, so only the passage is proved.
import * as routes from "./routes.js";

/** @import { Parallel } from "../../../edge/schemas.js" */
/** @import { Outcome, Session } from "../../../templates/client/session.js" */

/** @param {Session} session @param {string} given @param {{editions?: string}} options @returns {Promise<Outcome<Parallel>>} */
export async function parallel(session, given, options) {
  const { document } = await session.about(routes.parallel, { given }, { editions: options.editions });
  return { document, verified: false };
}
