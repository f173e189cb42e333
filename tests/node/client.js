// Makes calls with a saved /client.js. Reads {module, url, options, calls, withoutEd25519}, and prints each outcome.
import { readFileSync } from "node:fs";

const { module, url, options, calls, withoutEd25519 } = JSON.parse(readFileSync(0, "utf8"));
// A module at a data: URL cannot import a neighbour, so this also shows that the file stands alone.
const { Client, HarnessError } = await import(`data:text/javascript;base64,${readFileSync(module, "base64")}`);
if (withoutEd25519) crypto.subtle.importKey = () => Promise.reject(new DOMException("Unrecognized name", "NotSupportedError"));

let requests = [];
async function recording(address, init) {
  const response = await fetch(address, init);
  requests.push([response.status, new URL(address).pathname]);
  return response;
}

let client;
const outcomes = [];
for (const [name, ...given] of calls) {
  requests = [];
  try {
    client ??= new Client(url ?? undefined, { ...options, fetch: recording });
    outcomes.push({ result: await client[name](...given), requests });
  } catch (error) {
    if (!(error instanceof HarnessError)) throw error;
    outcomes.push({ problem: error.problem, requests });
  }
}
console.log(JSON.stringify(outcomes));
