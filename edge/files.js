// The route for whatever is simply a file: indexes, pages, assets, exports and the owner's own files.
import * as addresses from "./addresses.js";
import { HTML, document, found, headersOf, refused, ruleFor } from "./answers.js";
import * as byteRanges from "./byte-ranges.js";
import { matchWhole } from "./patterns.js";
import { meantPage } from "./redirects.js";
import { Problem, StoreFailure, encode, ownProperty } from "./store.js";

/** @import { Answer } from "./answers.js" */
/** @import { Call } from "./router.js" */
/** @import { HeaderRule } from "./schemas.js" */

/** @param {Call} call @returns {Promise<Answer>} */
export async function respond(call) {
  const { store, site, path } = call;
  const { prefix } = site.sources[call.source];
  const stored = prefix + path;
  const rule = ruleFor(site, stored);
  if (site.library && prefix && path === addresses.SOURCES) return sourcesFor(call);
  if (rule?.path === stored && rule?.type.startsWith("application/json")) {
    return found(call, rule, await store.need(path === addresses.BOOKS ? prefix + addresses.BOOKS_FILE : stored));
  }
  const whole = matchWhole(site.paths.public, path) && (await streamed(call, stored, rule));
  if (whole) return whole;
  const moved = site.library && !prefix && (await underItsPrefix(call));
  if (moved) return redirect(call, moved);
  if (matchWhole(site.paths.api, path)) throw new Problem("nothing");
  const page = await meantPage(call);
  // A page whose file is lost must not redirect to itself.
  if (!page || page === path) return notFoundPage(call, {});
  return redirect(call, prefix + page);
}

/** @param {Call} call @param {string} path from the site's root @returns {Answer} */
function redirect({ site }, path) {
  return { status: 302, headers: { ...site.headers.every, "Cache-Control": site.headers.problem["Cache-Control"], Location: site.path + path } };
}

/** A library stores its list of sources once. @param {Call} call */
async function sourcesFor(call) {
  const paths = [addresses.SOURCES, call.site.sources[call.source].prefix + addresses.CORPUS];
  const [listed, corpus] = await Promise.all(paths.map((path) => call.store.json(path)));
  return document(call, encode({ ...listed, corpus }));
}

/** And each export only under its source's prefix. @param {Call} call */
async function underItsPrefix({ store, site, path }) {
  for (const rule of site.sourceRules.filter((each) => each.path.includes("{id}"))) {
    const [start, end] = rule.path.split("{id}");
    const id = path.startsWith(start) && path.endsWith(end) ? path.slice(start.length, -end.length) : "";
    await store.include(id);
    if (ownProperty(site.sources, id)?.prefix) return addresses.prefix(id) + path;
  }
}

/** For a source that the site lacks. At a page's address, a browser gets a page and a program gets the problem.
 * @param {Call} call @param {Problem} problem */
export function withoutSource(call, problem) {
  if (call.route.name !== "file" || matchWhole(call.site.paths.api, call.path)) throw problem;
  // Some CDNs ignore Vary, and must not hand the page to a program.
  if (call.request.headers.accept?.includes("text/html")) return notFoundPage(call, { Vary: "Accept", "Cache-Control": "no-store" });
  const refusal = refused(call, problem);
  return { ...refusal, headers: { ...refusal.headers, Vary: "Accept" } };
}

/** @param {Call} call @param {Record<string, string>} further */
async function notFoundPage({ store, site, source }, further) {
  const { every, problem, page } = site.headers;
  const headers = { ...every, ...problem, ...page, "Content-Type": HTML, ...further };
  const prefix = ownProperty(site.sources, source)?.prefix;
  const body = prefix ? (await store.json(prefix + addresses.NOT_FOUND_TABLE)).html : await store.need(addresses.NOT_FOUND_PAGE);
  return { status: 404, headers, body };
}

/** These files can be large, so they are passed on unread, under the host's own ETag.
 * @param {Call} call @param {string} stored @param {HeaderRule} [rule] */
async function streamed(call, stored, rule) {
  const { store, site, request, source, path } = call;
  // The owner's static/ may have a folder with an index.html.
  const isPage = rule ? rule.type === HTML && !path.endsWith(".html") : request.path.endsWith("/");
  const file = await store.open(isPage ? addresses.pageFile(stored.replace(/\/$/, "")) : stored, request.headers["if-none-match"]);
  if (!file && rule?.path === stored) throw new StoreFailure(stored);
  const type = file?.type ?? "application/octet-stream";
  if (!file || (!rule && type === site.headers.problem["Content-Type"])) return undefined;
  const headers = { ...headersOf(site, rule ?? { path, type, cache: "no-cache", source }), ...(file.etag && { ETag: file.etag }) };
  const mayBeLarge = !rule || path.startsWith(addresses.EXPORTS) || rule.type.startsWith("audio/");
  return mayBeLarge ? byteRanges.respond(call, file, headers) : { status: file.status, headers, body: file.body };
}
