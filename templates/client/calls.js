// Every call of the client. client.js and embedded.js both run these.
import { badArgument } from "./errors.js";
import { FEATURE_CALLS } from "./feature-calls.js";
import { resolve } from "./quartets.js";

/** @import { Outcome, Session } from "./session.js" */

/** Each takes the session, then its strings, and last an object of options. It declares them all, with no default, as
 * client.js counts them. @type {Record<string, (session: Session, ...given: any[]) => Promise<Outcome<any>>>} */
export const CALLS = { verse, passage, resolve, ...FEATURE_CALLS };

/** @param {Session} session @param {string} ref @param {object} _options */
async function verse(session, ref, _options) {
  const { document, ...proof } = await session.passage(ref, false);
  const [first] = document.passages[0].verses;
  if (first.ref !== document.ref) throw badArgument(`'${ref}' is not one verse. Ask for it as a passage.`);
  return { document: first, ...proof };
}

/** @param {Session} session @param {string} ref @param {object} _options */
async function passage(session, ref, _options) {
  const { document, ...proof } = await session.passage(ref);
  return { document: { ...document, merkleRoot: session.site.sources[document.source].root }, ...proof };
}
