// From Lambda@Edge's origin-request event to the response that it generates.
import { respond } from "../web.js";

/** @typedef {object} OriginRequest
 * @property {string} method
 * @property {string} uri
 * @property {string} querystring
 * @property {Record<string, {key?: string, value: string}[]>} headers
 * @property {{data: string}} [body] In base64.
 * @property {{s3: {domainName: string}}} origin
 */

/** Lambda@Edge takes 1 MB, with the headers. */
const MAX_BODY_BYTES = 990_000;

/** @param {OriginRequest} event @param {import("../web.js").Fetcher} fetcher @param {import("../store.js").Cache} cache */
export async function answer({ method, uri, querystring, headers, body }, fetcher, cache) {
  const request = new Request(`https://resolver.invalid${uri}?${querystring}`, {
    method,
    headers: Object.entries(headers).flatMap(([name, lines]) => lines.map(({ value }) => pair(name, value))),
    body: body?.data && method !== "GET" && method !== "HEAD" ? fromBase64(body.data) : null,
  });
  const response = await generated(await respond(request, fetcher, cache));
  return new Blob([response.body ?? ""]).size > MAX_BODY_BYTES ? generated(tooLarge()) : response;
}

/** @param {Response} response */
async function generated(response) {
  const headers = Object.fromEntries([...response.headers].map(([name, value]) => [name, [{ value }]]));
  const isText = /json|^text\//.test(response.headers.get("Content-Type") ?? "");
  const body = isText ? await response.text() : toBase64(new Uint8Array(await response.arrayBuffer()));
  // CloudFront turns a 204 that has a body, even an empty one, into a 502.
  return { status: String(response.status), headers, ...(body && { body, bodyEncoding: isText ? "text" : "base64" }) };
}

function tooLarge() {
  const detail = "The answer is over the 1 MB that this host can generate. Ask for less, or use a canonical address.";
  return Response.json(
    { type: "about:blank", title: "answer_too_large", status: 502, detail },
    { status: 502, headers: { "Content-Type": "application/problem+json", "Access-Control-Allow-Origin": "*" } },
  );
}

/** Headers take no character beyond Latin-1. @param {string} name @param {string} value @returns {[string, string]} */
const pair = (name, value) => [name, value.replace(/[^\x20-\xff]/g, "?")];

/** @param {string} text */
const fromBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));

/** @param {Uint8Array} bytes */
const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
