// A stand-in for CloudFront, with no cache: node cloudfront.js FOLDER BUCKET PORT
// It runs what `harness host s3` wrote to FOLDER, on events shaped as AWS documents them, before the S3 at
// AWS_ENDPOINT_URL. Each answer says in X-Invocations whether Lambda ran for it.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { runInNewContext } from "node:vm";
import { GetObjectCommand, S3Client } from "@aws-sdk/client-s3";
import { sent, urlEvent } from "./lambda-events.js";

const [folder, bucket, port] = process.argv.slice(2);
const { Resources } = JSON.parse(readFileSync(`${folder}/template.json`));
const { CodeUri, Handler, Environment } = Resources.Resolver.Properties;
for (const [name, { Ref }] of Object.entries(Environment.Variables)) process.env[name] = { Bucket: bucket }[Ref];
const { Origins, DefaultCacheBehavior: behavior } = Resources.Distribution.Properties.DistributionConfig;
const forwarded = Resources[behavior.OriginRequestPolicyId.Ref].Properties.OriginRequestPolicyConfig.HeadersConfig.Headers;
// CloudFront's guide says that one distribution behind another gives 403.
const isChained = Origins.some(({ DomainName }) => Resources[DomainName["Fn::GetAtt"]?.split(".")[0]]?.Type.endsWith("Distribution"));
const [file, name] = Handler.split(".");
const lambda = (await import(`${folder}/${CodeUri}/${file}.js`))[name];
// moto sends the whole object's checksum with a part of it.
const s3 = new S3Client({ responseChecksumValidation: "WHEN_REQUIRED" });

let group;
const code = Resources.Viewer.Properties.FunctionCode.replace(/^import cf from "cloudfront";/, "");
const viewer = runInNewContext(`${code}; handler`, { cf: { createRequestOriginGroup: (given) => (group = given) } });

const mapValues = (table, change) => Object.fromEntries(Object.entries(table).map(([key, value]) => [key, change(value)]));
const fields = (headers) => mapValues(headers, (value) => ({ value }));
const plain = (headers) => mapValues(headers, ({ value }) => value);

function queryFields(query) {
  const pairs = query.split("&").filter(Boolean).map((pair) => pair.split(/=(.*)/s));
  return mapValues(Object.groupBy(pairs, ([key]) => key), (same) => {
    const values = same.map(([, value = ""]) => ({ value }));
    return { ...values[0], ...(values.length > 1 && { multiValue: values }) };
  });
}

const origins = {
  // S3 has no If-Range.
  async bucket({ uri, querystring, headers: { range } }) {
    if (Object.keys(querystring).length) throw new Error("a query reached S3");
    try {
      const Key = decodeURIComponent(uri.slice(1));
      const found = await s3.send(new GetObjectCommand({ Bucket: bucket, Key, Range: range?.value }));
      const headers = { "content-type": found.ContentType, "cache-control": found.CacheControl, etag: found.ETag };
      for (const [key, value] of Object.entries(found.Metadata)) headers[`x-amz-meta-${key}`] = value;
      Object.assign(headers, { "accept-ranges": "bytes" }, found.ContentRange && { "content-range": found.ContentRange });
      return { status: found.$metadata.httpStatusCode, headers, body: await buffer(found.Body) };
    } catch (error) {
      return { status: error.name === "InvalidRange" ? 416 : 403, headers: {} };
    }
  },
  async resolver({ method, uri, querystring, headers: all }, body) {
    if (isChained) return { status: 403, headers: {} };
    const headers = plain(Object.fromEntries(Object.entries(all).filter(([name]) => forwarded.some((each) => each.toLowerCase() === name))));
    const pairs = Object.entries(querystring).flatMap(([key, field]) => (field.multiValue ?? [field]).map(({ value }) => `${key}=${value}`));
    return sent(await lambda(urlEvent({ method, target: `${uri}?${pairs.join("&")}`, headers, body })));
  },
};

createServer(async (incoming, outgoing) => {
  const body = await buffer(incoming);
  const [uri, query = ""] = incoming.url.split(/\?(.*)/s);
  const asked = { method: incoming.method, uri, querystring: queryFields(query), headers: fields(incoming.headers), cookies: {} };
  group = undefined;
  const request = viewer({ version: "1.0", context: { eventType: "viewer-request" }, request: asked });
  const { originIds, failoverCriteria } = group ?? { originIds: [{ originId: behavior.TargetOriginId }] };
  let answer, invocations;
  for (const { originId } of originIds) {
    answer = await origins[originId](request, body);
    invocations = Number(originId === "resolver");
    if (!failoverCriteria?.statusCodes.includes(answer.status)) break;
  }
  if (answer.status < 400) {
    const response = { statusCode: answer.status, headers: fields(answer.headers), cookies: {} };
    answer.headers = plain(viewer({ version: "1.0", context: { eventType: "viewer-response" }, request, response }).headers);
  }
  const current = answer.status === 200 && incoming.headers["if-none-match"]?.split(/, */).includes(answer.headers.etag);
  outgoing.writeHead(current ? 304 : answer.status, { ...answer.headers, "x-invocations": invocations }).end(answer.body);
}).listen(port, "127.0.0.1");
