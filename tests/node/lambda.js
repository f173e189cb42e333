// Like resolver.js, but through the adapter for Lambda.
import { readFile } from "node:fs/promises";
import { json } from "node:stream/consumers";
import { answer } from "../../edge/aws/function-url.js";
import { sent, urlEvent } from "./lambda-events.js";

const fetcher = (path) =>
  readFile(`${process.argv[2]}/${path}`).then(
    (content) => new Response(content),
    () => new Response("", { status: 404 }),
  );
const cache = new Map();
const answers = [];
for (const request of await json(process.stdin)) {
  const { status, headers, body } = sent(await answer(urlEvent(request), fetcher, cache));
  answers.push({ status, headers, body: body.toString(), reads: [] });
}
process.stdout.write(JSON.stringify(answers));
