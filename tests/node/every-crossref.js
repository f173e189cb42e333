// Prints [total, [[ref, votes], ...]] for each verse of a JSON list: node every-crossref.js DIST
import { readFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { respond } from "../../edge/router.js";
import { Store } from "../../edge/store.js";

const store = new Store({ read: async (path) => readFileSync(`${process.argv[2]}/${path}`) }, new Map(), Infinity);
// Or most of the time would go on parsing the same chapters.
store.json = store.table;
const rows = [];
for (const ref of await json(process.stdin)) {
  const { body } = await respond(store, { method: "GET", path: `/api/v1/crossrefs/${ref}`, query: [["all", "1"]], headers: {} });
  const { total, references } = JSON.parse(body);
  rows.push([total, references.map((each) => [each.ref, each.votes])]);
}
process.stdout.write(JSON.stringify(rows));
