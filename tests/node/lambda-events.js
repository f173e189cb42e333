// The event and the response of a Lambda function's URL (payload format 2.0), as AWS documents them.

export function urlEvent({ method, target, etag, headers = {}, body = "" }) {
  const [rawPath, rawQueryString = ""] = target.split(/\?(.*)/s);
  const isText = /json|^text\//.test(headers["content-type"] ?? "");
  return {
    version: "2.0",
    rawPath,
    rawQueryString,
    headers: { ...headers, host: "example.lambda-url.us-east-1.on.aws", ...(etag && { "if-none-match": etag }) },
    requestContext: { http: { method, path: rawPath } },
    ...(body.length && { body: Buffer.from(body).toString(isText ? "utf8" : "base64") }),
    isBase64Encoded: body.length > 0 && !isText,
  };
}

/** What the URL sends for a function's response. It throws where Lambda would give a 502. */
export function sent(response) {
  const { statusCode, headers, body, isBase64Encoded } = response;
  if (!Number.isInteger(statusCode) || Buffer.byteLength(JSON.stringify(response)) > 6 * 2 ** 20) {
    throw new Error(`Lambda refuses ${JSON.stringify(response).slice(0, 500)}`);
  }
  return { status: statusCode, headers, body: Buffer.from(body, isBase64Encoded ? "base64" : "utf8") };
}
