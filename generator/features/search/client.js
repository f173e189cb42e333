// The client's search. Each verse and each preview is proved.
import { allInOrder } from "../../../edge/store.js";
import { provePreview } from "../../../templates/client/previews.js";
import { proveScattered } from "../../../templates/client/proving.js";
import * as routes from "./routes.js";

/** @import { Hit, Search } from "../../../edge/schemas.js" */
/** @import { Outcome, Session } from "../../../templates/client/session.js" */

/** @param {Session} session @param {string} q @param {object} narrowing @returns {Promise<Outcome<Search>>} */
export async function search(session, q, narrowing) {
  /** @type {Search} */
  const answer = await session.ask(routes.search, {}, { ...narrowing, q });
  const source = await session.trusted(answer.source);
  // Which verses have some words rests on the site's index, but those of a reference can be proved.
  const isCited = answer.mode === "reference" && answer.total > 0;
  if (isCited) await session.of(source.id).passage(answer.ref ?? "");
  const served = [...answer.hits, ...answer.near];
  const previews = allInOrder(answer.passages.map((passage) => provePreview(session, source, passage)));
  const [verses] = await Promise.all([proveScattered(session, source, served), previews]);
  /** @type {Hit[]} */
  const hits = served.map(({ score, matched, marks }, n) => ({ ...verses[n], score, matched, marks }));
  const outcome = session.ofVerses({ ...answer, hits: hits.slice(0, answer.hits.length), near: hits.slice(answer.hits.length) }, source, hits);
  return { ...outcome, verified: outcome.verified && isCited, verseLists: ["hits", "near"] };
}
