// The Lambda@Edge function. It can have no environment variables, so it takes the bucket's name from its origin.
import { GetObjectCommand, S3Client } from "@aws-sdk/client-s3";
import { answer } from "./origin-request.js";

/** A deploy does not restart the function, so its tables must expire. */
const TABLE_LIFE_MS = 60_000;
const MAX_KEY_BYTES = 1024;

const client = new S3Client({ region: "us-east-1" });
let tables = { cache: new Map(), since: 0 };

/** @param {{Records: {cf: {request: import("./origin-request.js").OriginRequest}}[]}} event */
export async function handler(event) {
  const { request } = event.Records[0].cf;
  const [bucket] = request.origin.s3.domainName.split(".");
  if (Date.now() - tables.since > TABLE_LIFE_MS) tables = { cache: new Map(), since: Date.now() };
  return answer(request, (key) => read(bucket, key), tables.cache);
}

/** @param {string} Bucket @param {string} Key */
async function read(Bucket, Key) {
  if (new Blob([Key]).size > MAX_KEY_BYTES) return new Response(null, { status: 404 });
  try {
    const { Body, ContentType, ETag } = await client.send(new GetObjectCommand({ Bucket, Key }));
    return new Response(await Body.transformToByteArray(), { headers: { "Content-Type": ContentType, ETag } });
  } catch (error) {
    if (error instanceof Error && error.name === "NoSuchKey") return new Response(null, { status: 404 });
    throw error;
  }
}
