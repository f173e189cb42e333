// Runs the JavaScript resolver on a folder. Reads a JSON list of requests, and prints the list of answers.
import { readFile } from "node:fs/promises";
import { json } from "node:stream/consumers";
import { respond } from "../../edge/web.js";

const cache = new Map();
const answers = [];
for (const { target, method, etag = "", range = "", ifRange = "", accept = "", mcp, body, failing } of await json(process.stdin)) {
  const reads = [];
  const fetcher = async (path) => {
    reads.push(path);
    if (failing && path.includes(failing)) return new Response("", { status: 500 });
    return readFile(`${process.argv[2]}/${path}`).then(
      (content) => new Response(content),
      () => new Response("", { status: 404 }),
    );
  };
  const sent = { "If-None-Match": etag, Range: range, "If-Range": ifRange, Accept: accept, ...mcp };
  const request = new Request(`http://127.0.0.1${target}`, { method, body, headers: sent });
  const response = await respond(request, fetcher, failing === undefined ? cache : new Map());
  const headers = Object.fromEntries(response.headers);
  answers.push({ status: response.status, headers, body: await response.text(), reads });
}
process.stdout.write(JSON.stringify(answers));
