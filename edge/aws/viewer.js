import cf from "cloudfront";
// The CloudFront Function. It sends a request to the bucket first, and gives a file its headers.
// Its runtime has no for-of, destructuring or network, and wants the import on the first line.

/** @typedef {{pattern: string, replacement: string}} Rewrite */
/** @typedef {Record<string, {value: string, multiValue?: object[]}>} Fields */
/** @typedef {{method: string, uri: string, querystring: Fields, headers: Fields}} ViewerRequest */

/** `harness host s3` fills this in.
 * @type {{base: Rewrite[], byQuery: Rewrite, queryValue: string, moves: Rewrite[], every: Record<string, string>,
 *   page: Record<string, string>, draftRoots: Record<string, string>}} */
const SITE = JSON.parse("{}");

/** @param {{context: {eventType: string}, request: ViewerRequest, response: {headers: Fields}}} event */
function handler(event) {
  return event.context.eventType === "viewer-request" ? route(event.request) : addHeaders(event.response);
}

/** A request that is left as it is goes to the resolver. @param {ViewerRequest} request */
function route(request) {
  // CloudFront weakens the ETag of what it compresses, and the API promises strong ones.
  if (request.uri.includes("/api/")) delete request.headers["accept-encoding"];
  // S3 ignores If-Range, and would join a part of a new file to the start of an old one.
  if (request.headers["if-range"]) delete request.headers.range;
  request.headers["x-forwarded-host"] = { value: request.headers.host.value };
  const key = request.method === "GET" || request.method === "HEAD" ? keyOf(request) : null;
  if (key === null) return request;
  request.uri = key;
  // S3 would obey parameters such as response-content-type.
  request.querystring = {};
  cf.createRequestOriginGroup({
    originIds: [{ originId: "bucket" }, { originId: "resolver" }],
    failoverCriteria: { statusCodes: [403, 404] },
  });
  return request;
}

/** Where the answer is if it is a file, or null if only the resolver can tell. @param {ViewerRequest} request */
function keyOf(request) {
  let path = rewrite(request.uri, SITE.base);
  const others = Object.keys(request.querystring).filter((name) => name !== "" && name !== "source");
  if (others.length && /^(\/sources\/[^/]+)?\/(api|dht|k2)\//.test(path)) return null;
  if (others.some((name) => name.includes("%")) || /^\/sources\/[^/]+\/sources\//.test(path)) return null;
  const source = request.querystring.source;
  if (source) {
    if (source.multiValue || !/^[a-z0-9][\w.-]*$/.test(source.value) || path.includes("%")) return null;
    const replacement = SITE.byQuery.replacement.replace(SITE.queryValue, source.value);
    path = rewrite(path.replace(new RegExp(SITE.byQuery.pattern), replacement), SITE.base);
  }
  return rewrite(path, SITE.moves).replace(/\/$/, "") || "/index.html";
}

/** @param {string} path @param {Rewrite[]} rules */
function rewrite(path, rules) {
  return rules.reduce((result, rule) => result.replace(new RegExp(rule.pattern), rule.replacement), path);
}

/** The resolver's answers have their headers already. @param {{headers: Fields}} response */
function addHeaders(response) {
  const headers = response.headers;
  const source = headers["x-amz-meta-harness-corpus"];
  if (!source) return response;
  const pinned = headers["x-amz-meta-harness-root"];
  const root = pinned ? pinned.value : SITE.draftRoots[source.value];
  const isPage = headers["content-type"] && headers["content-type"].value.startsWith("text/html");
  const added = Object.assign({ "X-Harness-Corpus": source.value }, SITE.every, isPage ? SITE.page : {});
  Object.keys(added).forEach((name) => (headers[name.toLowerCase()] = { value: added[name] }));
  if (root) headers["x-harness-root"] = { value: root };
  ["corpus", "root", "fingerprint"].forEach((name) => delete headers[`x-amz-meta-harness-${name}`]);
  return response;
}
