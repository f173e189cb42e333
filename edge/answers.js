// Gives a document or a problem its status and headers.
import * as addresses from "./addresses.js";
import { sha256 } from "./crypto/sha256.js";
import { StoreFailure, encode, ownProperty } from "./store.js";

/** @import { Call } from "./router.js" */
/** @import { HeaderRule, Route, SiteTable } from "./schemas.js" */
/** @import { Content, Problem } from "./store.js" */

/** `body` is text, a file's content, or what a platform gave for an open file.
 * @typedef {{status: number, headers: Record<string, string>, body?: unknown}} Answer */

export const HTML = "text/html; charset=utf-8";

/** @param {SiteTable} site @param {string} wanted @returns {HeaderRule | undefined} */
export function ruleFor(site, wanted) {
  const source = addresses.sourceOf(wanted) ?? site.default;
  const facts = ownProperty(site.sources, source);
  for (const { path: within, type, cache, draftCache } of facts ? site.sourceRules : []) {
    const path = facts?.prefix + within.replace("{id}", source);
    if (matches(path, wanted)) return { path, type, cache: facts?.pinned ? cache : draftCache, source };
  }
  return site.rules.find(({ path }) => matches(path, wanted));
}

/** @param {string} pattern @param {string} path */
const matches = (pattern, path) => (pattern.endsWith("*") ? path.startsWith(pattern.slice(0, -1)) : path === pattern);

/** @param {SiteTable} site @param {HeaderRule} rule @returns {Record<string, string>} */
export const headersOf = (site, rule) => ({
  ...site.headers.every,
  ...(rule.type === HTML && site.headers.page),
  "Content-Type": rule.type,
  "Cache-Control": rule.cache,
  "X-Harness-Corpus": rule.source,
  "X-Harness-Root": site.sources[rule.source].root,
  "X-Harness-Resolver": "1",
});

/** @param {Call} call @param {HeaderRule} rule @param {Content} body @returns {Promise<Answer>} */
export async function found({ site, request }, rule, body) {
  const ETag = `"${(await sha256(body)).slice(0, 32)}"`;
  const known = request.method === "POST" ? "" : (request.headers["if-none-match"] ?? "");
  const headers = { ...headersOf(site, rule), ETag };
  return known.includes(ETag) || known === "*" ? { status: 304, headers } : { status: 200, headers, body };
}

/** A source's JSON. What is `lasting` is cached as the source's verses are, and the rest briefly.
 * @param {Call} call @param {Content} body */
export function document(call, body, lasting = false) {
  const like = lasting ? addresses.VERSES : addresses.CORPUS;
  const rule = ruleFor(call.site, call.site.sources[call.source].prefix + like);
  if (!rule) throw new StoreFailure(`no rule covers ${like}`);
  return found(call, rule, body);
}

/** @param {SiteTable} site @param {Route} route @returns {Answer} */
export function preflight(site, route) {
  const methods = route.methods.join(", ");
  const allowed = { Allow: methods, "Access-Control-Allow-Methods": methods, ...site.headers.preflight };
  return { status: 204, headers: { ...site.headers.every, ...(route.api === "mcp" && site.headers.mcp), ...allowed } };
}

/** @param {string} words @param {Problem["values"]} values */
export const fill = (words, values) => words.replace(/\{(\w+)\}/g, (_, key) => String(values[key]));

/** @param {Route} route @param {number} status @returns {Record<string, string>} */
export const allow = (route, status) => (status === 405 ? { Allow: route.methods.join(", ") } : {});

/** @param {SiteTable} site @param {Problem} problem */
export function problemDocument(site, { name, values }) {
  const { code, status, detail } = site.problems[name];
  const { max, suggestion } = /** @type {{max?: number, suggestion?: string}} */ (values);
  return { type: site.problemType + code, title: code, status, detail: fill(detail, values), max, suggestion };
}

/** @param {Call} call @param {Problem} problem @returns {Answer} */
export function refused({ site, route }, problem) {
  const stated = problemDocument(site, problem);
  const { status } = stated;
  const headers = {
    ...site.headers.every,
    ...site.headers.problem,
    ...allow(route, status),
    ...(status === 503 && { "Cache-Control": "no-store" }),
  };
  return { status, headers, body: encode(stated) };
}

/** For when not even the site table can be read. @returns {Answer} */
export function unavailable() {
  const headers = {
    "Content-Type": "application/problem+json",
    "Cache-Control": "no-store",
    "Access-Control-Allow-Origin": "*",
  };
  const detail = "The site's tables could not be read, or are from another release than its resolver.";
  return { status: 503, headers, body: encode({ type: "about:blank", title: "store_unavailable", status: 503, detail }) };
}
