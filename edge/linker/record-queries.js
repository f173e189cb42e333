// Reads the parameters of the /dht/ routes. Each function throws the Problem that names a malformed one.
import { ACTION, AGENT, ENTRY, EXTERNAL, parseHash, textOf } from "../crypto/holohash.js";
import { hex } from "../crypto/sha256.js";
import { Problem } from "../store.js";

/** @import { Call } from "../router.js" */

/** @typedef {Map<string, string>} Query */
/** @typedef {NonNullable<ReturnType<typeof parseHash>>} Hash */

const BASE64 = /^(?:[A-Za-z0-9+/]{4}){0,333}(?:[A-Za-z0-9+/]{2,3})?$/;

/** @param {string} name @param {unknown} given @param {number[]} kinds */
export function needHash(name, given, ...kinds) {
  const found = parseHash(given, kinds);
  if (!found) throw new Problem("hash", { name, starts: kinds.map((kind) => textOf([0x84, kind, 0x24])).join(" or ") });
  return found;
}

/** @param {Call} call */
export const recordQuery = ({ path, parts }) => ({ hash: needHash("hash", parts.hash, ACTION, ENTRY), details: path.split("/").at(-2) === "details" });

/** @param {Call} call */
export function activityQuery({ parts, query }) {
  const agent = needHash("agent", parts.agent, AGENT);
  const wanted = query.get("request") ?? "full";
  if (!["status", "full"].includes(wanted)) throw new Problem("request");
  return { agent, full: wanted === "full" };
}

/** @param {Call} call */
export async function chainQuery({ request, site }) {
  const asked = await request
    .text(site.limits.body)
    .then((body) => JSON.parse(body ?? ""))
    .catch(() => null);
  if (!asked || typeof asked !== "object" || Array.isArray(asked)) throw new Problem("body");
  const [agent, top] = [needHash("agent", asked.agent, AGENT), needHash("chain_top", asked.chain_top, ACTION)];
  return { agent, top, withEntries: asked.include_cached_entries === true };
}

/** `tag` is the start of a link's tag, in hex. @param {Call} call */
export function linkQuery({ query }) {
  const base = needHash("base", query.get("base"), AGENT, ENTRY, ACTION, EXTERNAL);
  const [zome, type, tag] = [number(query, "zome_index", 255), number(query, "type", 65535), tagOf(query.get("tag") ?? "")];
  if (type !== undefined && zome === undefined) throw new Problem("type");
  // Links from an agent are made from its entry, whose hash differs only in its kind.
  const bytes = base.bytes.map((byte, n) => (n === 1 && byte === AGENT ? ENTRY : byte));
  return { base: { bytes, text: textOf(bytes) }, zome, type, tag };
}

/** @param {Query} query @param {string} name @param {number} max */
function number(query, name, max) {
  const given = query.get(name);
  if (given === undefined) return;
  if (!/^\d{1,5}$/.test(given) || Number(given) > max) throw new Problem("number", { name, max });
  return Number(given);
}

/** In hex. A + that was not escaped arrives as a space, and URL-safe base64 is as clear as the standard kind.
 * @param {string} given */
function tagOf(given) {
  const digits = given.replace(/={1,2}$/, "").replace(/[ -]/g, "+").replaceAll("_", "/");
  if (digits.length > 1334 || !BASE64.test(digits)) throw new Problem("tag");
  return hex(Uint8Array.from(atob(digits), (byte) => byte.charCodeAt(0)));
}
