// /api/v1/parallel: the same passage in every edition. It reads the lists of editions, and no other source's files.
import * as addresses from "../../../edge/addresses.js";
import * as answers from "../../../edge/answers.js";
import { inAChapter } from "../../../edge/by-reference.js";
import { MAX_WANTED, withItsLanguage } from "../../../edge/editions.js";
import { format } from "../../../edge/references/references.js";
import { Problem, StoreFailure, encode } from "../../../edge/store.js";
import { parallelsOf } from "./lining-up.js";

/** @import { Call } from "../../../edge/router.js" */
/** @import { Parallel } from "../../../edge/schemas.js" */

/** @param {Call} call */
export async function parallel(call) {
  const { source, reference, book, chapter } = await inAChapter(call);
  if (!source.outline.numbering) throw new Problem("nothing");
  const named = call.query.get("editions")?.toLowerCase().split(/[\s,]+/).filter(Boolean);
  if (named && named.length > MAX_WANTED) throw new Problem("many_editions", { max: MAX_WANTED });
  const wanted = named ? [source.id, ...named] : await withItsLanguage(call.store, source.id);
  const [table, listed] = await Promise.all([call.store.table(addresses.NUMBERING_TABLE), call.store.editions(book, wanted)]);
  if (named?.some((id) => !listed.some((each) => each.id === id))) throw new Problem("no_source");
  const editionsOf = async (/** @type {string} */ name) => (name === book ? listed : call.store.editions(name, wanted));
  const found = await parallelsOf({ ...reference, source: source.id, book, chapter }, table, editionsOf);
  if (!found) throw new StoreFailure(`the list of editions lacks ${source.id}`);
  const editions = found.filter((each) => !named || wanted.includes(each.source));
  /** @type {Parallel} */
  const document = { ref: format(reference), source: source.id, editions, total: call.site.library };
  return answers.document(call, encode(document));
}
