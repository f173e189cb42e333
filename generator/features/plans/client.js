// The client's calls. A plan is the site's word, and a day's text is proved as any passage is.
import * as routes from "./routes.js";

/** @import { Plan, Plans, Reading } from "../../../edge/schemas.js" */
/** @import { Outcome, Session } from "../../../templates/client/session.js" */

/** @param {Session} session @param {object} _options @returns {Promise<Outcome<Plans>>} */
export async function plans(session, _options) {
  return { document: await session.ask(routes.plans, {}), verified: false };
}

/** @param {Session} session @param {string} name @param {object} _options @returns {Promise<Outcome<Plan>>} */
export async function plan(session, name, _options) {
  await session.trusted();
  return { document: await session.ask(routes.plan, { name }), verified: false };
}

/** @param {Session} session @param {string} name @param {string} day @param {object} options @returns {Promise<Outcome<Reading>>} */
export async function reading(session, name, day, options) {
  const found = { ...routes.dayOf((await plan(session, name, options)).document, day), source: session.id, passages: [] };
  if (!found.ref) return { document: found, verified: false };
  // A site could name another translation in `ref`, or a false passage in `display`.
  const { document, ...proof } = await session.passage(found.ref);
  const { ref, display, source, passages } = document;
  return { ...proof, document: { ...found, ref, display, source, passages }, verified: false };
}
