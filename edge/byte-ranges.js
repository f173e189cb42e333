// Range requests (RFC 9110, section 14), which let a client resume a download, and a player seek.
import { fail } from "./store.js";

/** @import { Answer } from "./answers.js" */
/** @import { Call } from "./router.js" */
/** @import { OpenFile } from "./store.js" */

// A server may ignore any Range. We ignore a list of ranges, and numbers too long for JavaScript to hold.
const RANGE = /^bytes=([0-9]{0,15})-([0-9]{0,15})$/i;

/** The part of a file that the request asks for. It is cut here, as not every host's store takes a Range.
 * @param {Call} call @param {OpenFile} file @param {Answer["headers"]} ofWhole @returns {Promise<Answer>} */
export async function respond({ site, request }, file, ofWhole) {
  const { status, etag, body } = file;
  const headers = { ...ofWhole, "Accept-Ranges": "bytes" };
  const { range, "if-range": ifRange } = request.headers;
  // A weak ETag does not promise the same bytes.
  const isCurrent = !ifRange || (ifRange === etag && !ifRange.startsWith("W/"));
  if (!range || request.method !== "GET" || status !== 200 || !isCurrent) return { status, headers, body };
  const blob = await file.blob().catch(fail);
  const span = spanOf(range, blob.size);
  if (!span) return { status, headers, body: blob.slice(0, blob.size) };
  const [start, end] = span;
  if (start >= end) return { status: 416, headers: { ...site.headers.every, "Cache-Control": "no-store", "Content-Range": `bytes */${blob.size}` } };
  return { status: 206, headers: { ...headers, "Content-Range": `bytes ${start}-${end - 1}/${blob.size}` }, body: blob.slice(start, end) };
}

/** The start, and the end as a slice has it. Undefined if the header is to be ignored.
 * @param {string} header @param {number} size */
function spanOf(header, size) {
  const [, first, last] = RANGE.exec(header) ?? [];
  if (!first) return last ? [Math.max(size - Number(last), 0), size] : undefined;
  if (!last) return [Number(first), size];
  return Number(first) <= Number(last) ? [Number(first), Math.min(Number(last) + 1, size)] : undefined;
}
