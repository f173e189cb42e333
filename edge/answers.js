// Gives a document or a problem its status and headers.
import { sha256 } from "./sha256.js";
import { encode } from "./store.js";

/** @typedef {import("./store.js").Table} Table */
/** @typedef {{path: string, type: string, cache: string, source: string}} Rule */

export const ALLOW = { Allow: "GET, HEAD, OPTIONS" };

/** @param {Table} site @param {string} wanted @returns {Rule | undefined} */
export function ruleFor(site, wanted) {
  for (const [path, type, cache, source] of site.rules) {
    if (wanted === path || (path.endsWith("*") && wanted.startsWith(path.slice(0, -1)))) {
      return { path, type, cache, source };
    }
  }
}

/** @param {Table} site @param {Rule} rule @returns {Record<string, string>} */
export const headersOf = (site, rule) => ({
  ...site.headers.every,
  ...(rule.type.startsWith("text/html") && site.headers.page),
  "Content-Type": rule.type,
  "Cache-Control": rule.cache,
  "X-Harness-Corpus": rule.source,
  "X-Harness-Root": site.sources[rule.source].root,
  "X-Harness-Resolver": "1",
});

/** @param {Table} site @param {Rule} rule @param {import("./store.js").Bytes} body @param {string} ifNoneMatch */
export async function found(site, rule, body, ifNoneMatch) {
  const ETag = `"${(await sha256(body)).slice(0, 32)}"`;
  const current = ifNoneMatch.includes(ETag) || ifNoneMatch === "*";
  return new Response(current ? null : body, { status: current ? 304 : 200, headers: { ...headersOf(site, rule), ETag } });
}

/** @param {Table} site @param {string} methods */
export function preflight(site, methods) {
  const allowed = { Allow: methods, "Access-Control-Allow-Methods": methods, "Access-Control-Max-Age": "86400" };
  return new Response(null, { status: 204, headers: { ...site.headers.every, ...allowed } });
}

/** @param {string} words @param {Table} values */
export const fill = (words, values) => words.replace(/\{(\w+)\}/g, (_, key) => values[key]);

/** @param {Table} site @param {import("./store.js").Problem} problem */
export function refused(site, { name, values }) {
  const [title, status, words] = site.problems[name];
  const detail = fill(words, values);
  const headers = {
    ...site.headers.every,
    ...site.headers.problem,
    ...(status === 405 && ALLOW),
    ...(status === 503 && { "Cache-Control": "no-store" }),
  };
  const { max, suggestion } = values;
  return new Response(encode({ type: site.problemType + title, title, status, detail, max, suggestion }), { status, headers });
}

/** For when not even the site table can be read. */
export function unavailable() {
  const headers = {
    "Content-Type": "application/problem+json",
    "Cache-Control": "no-store",
    "Access-Control-Allow-Origin": "*",
  };
  const detail = "The site's tables could not be read, or are from another release than its resolver.";
  return new Response(encode({ type: "about:blank", title: "store_unavailable", status: 503, detail }), {
    status: 503,
    headers,
  });
}
