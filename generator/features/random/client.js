// The client's call. It makes the choice itself, and then proves the verse as it would any other.
import { format } from "../../../edge/references/references.js";
import { choose } from "./routes.js";

/** @import { Verse } from "../../../edge/schemas.js" */
/** @import { Outcome, Session } from "../../../templates/client/session.js" */

/** @param {Session} session @param {{book?: string, testament?: string}} narrowing @returns {Promise<Outcome<Verse>>} */
export async function random(session, { book, testament }) {
  const parameters = new Map(Object.entries({ book: String(book ?? ""), testament: String(testament ?? "") }));
  const { document, ...proof } = await session.passage(format(choose(await session.trusted(), parameters)), false);
  return { document: document.passages[0].verses[0], ...proof };
}
