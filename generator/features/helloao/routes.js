// HelloAO's addresses. Each is a file, which an app may ask for with its translation's id in capitals, as BSB.
import * as addresses from "../../../edge/addresses.js";
import { headersOf, ruleFor } from "../../../edge/answers.js";
import { Problem, ownProperty } from "../../../edge/store.js";

/** @import { Answer } from "../../../edge/answers.js" */
/** @import { Call } from "../../../edge/router.js" */

/** @param {Call} call @returns {Promise<Answer>} */
export async function helloao({ store, site, request, parts: { name, book, file } }) {
  const source = file ? name.toLowerCase() : site.default;
  await store.include(source);
  const path = ["api", name.toLowerCase(), book?.toUpperCase(), file].filter(Boolean).join("/");
  // These are cached as briefly as the description of the corpus is.
  const rule = ownProperty(site.sources, source) && ruleFor(site, site.sources[source].prefix + addresses.CORPUS);
  const found = rule && (await store.open(path, request.headers["if-none-match"]));
  if (!found) throw new Problem("nothing");
  return { status: found.status, headers: { ...headersOf(site, rule), ...(found.etag && { ETag: found.etag }) }, body: found.body };
}
