// The Lambda function. CloudFront asks its URL for whatever the bucket lacks.
import { env } from "node:process";
import { GetObjectCommand, S3Client } from "@aws-sdk/client-s3";
import { answer } from "./function-url.js";

/** A deploy does not restart the function, so its tables must expire. */
const TABLE_LIFE_MS = 60_000;
const MAX_KEY_BYTES = 1024;

const client = new S3Client({});
let tables = { cache: new Map(), since: 0 };

/** @param {import("./function-url.js").UrlEvent} event */
export async function handler(event) {
  if (Date.now() - tables.since > TABLE_LIFE_MS) tables = { cache: new Map(), since: Date.now() };
  return answer(event, read, tables.cache);
}

/** @param {string} Key */
async function read(Key) {
  if (new Blob([Key]).size > MAX_KEY_BYTES) return new Response(null, { status: 404 });
  try {
    const { Body, ContentType, ETag } = await client.send(new GetObjectCommand({ Bucket: env.BUCKET, Key }));
    return new Response(await Body.transformToByteArray(), { headers: { "Content-Type": ContentType, ETag } });
  } catch (error) {
    if (error instanceof Error && error.name === "NoSuchKey") return new Response(null, { status: 404 });
    throw error;
  }
}
