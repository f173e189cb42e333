// From the event that a Lambda function's URL gives, to the response that it takes.
import { respond } from "../web.js";

/** @typedef {object} UrlEvent
 * @property {string} rawPath
 * @property {string} rawQueryString
 * @property {Record<string, string>} headers Their names are in lower case.
 * @property {{http: {method: string}}} requestContext
 * @property {string} [body]
 * @property {boolean} isBase64Encoded
 */

/** Lambda takes a response of 6 MB, as JSON. */
const MAX_RESPONSE_BYTES = 6_000_000;

/** @param {UrlEvent} event @param {import("../web.js").Fetcher} fetcher @param {import("../store.js").Cache} cache */
export async function answer({ rawPath, rawQueryString, headers, requestContext, body, isBase64Encoded }, fetcher, cache) {
  const { method } = requestContext.http;
  // A function's URL answers only to its own name, so viewer.js passes the reader's beside it.
  const sent = { ...headers, host: headers["x-forwarded-host"] ?? headers.host };
  const request = new Request(`https://resolver.invalid${rawPath}?${rawQueryString}`, {
    method,
    headers: Object.entries(sent).map(([name, value]) => pair(name, value)),
    body: !body || method === "GET" || method === "HEAD" ? null : isBase64Encoded ? fromBase64(body) : body,
  });
  const response = await forLambda(await respond(request, fetcher, cache));
  return new Blob([JSON.stringify(response)]).size > MAX_RESPONSE_BYTES ? forLambda(tooLarge()) : response;
}

/** @param {Response} response */
async function forLambda(response) {
  const isText = /json|^text\//.test(response.headers.get("Content-Type") ?? "");
  const body = isText ? await response.text() : toBase64(new Uint8Array(await response.arrayBuffer()));
  return { statusCode: response.status, headers: Object.fromEntries(response.headers), body, isBase64Encoded: !isText };
}

function tooLarge() {
  const detail = "The answer is over the 6 MB that this host can generate. Ask for less, or use a canonical address.";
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
