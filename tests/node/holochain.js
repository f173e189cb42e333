// Has Holochain's own client hash every record of a site. Prints {file name: [action hash, entry hash]}.
import { readFileSync, readdirSync } from "node:fs";
import { HoloHashType, decodeHashFromBase64, encodeHashToBase64, hashFromContentAndType } from "@holochain/client";

const BINARY = ["author", "hash", "prev_action", "entry_hash", "base_address", "target_address", "tag", "entry"];

function revive(key, value) {
  if (key === "timestamp" && Array.isArray(value)) return value[0] * 1e6 + value[1] / 1e3;
  if (!BINARY.includes(key) || value === "NA") return value;
  if (Array.isArray(value)) return Uint8Array.from(value);
  if (typeof value !== "string") return value;
  return /^uhC.{50}$/.test(value) ? decodeHashFromBase64(value) : new Uint8Array(Buffer.from(value, "base64"));
}

const hashes = {};
for (const name of readdirSync(process.argv[2])) {
  const record = JSON.parse(readFileSync(`${process.argv[2]}/${name}`, "utf8"), revive);
  const [action, entry] = [record.action ?? record.signed_action.hashed.content, record.entry?.Present ?? record.entry];
  const hash = (content, type) => encodeHashToBase64(hashFromContentAndType(content, type));
  hashes[name] = [hash(action, HoloHashType.Action), entry?.entry_type === "App" ? hash(entry, HoloHashType.Entry) : null];
}
process.stdout.write(JSON.stringify(hashes));
