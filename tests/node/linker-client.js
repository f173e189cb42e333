// A client of the linker API that shares no code with harness. Any wrong answer makes it fail.
//   write ORIGIN api|linker        Publishes, reads back and signals. Takes H2HC_LINKER_ADMIN_SECRET if it is set.
//   edition ORIGIN DNA PUBLISHER   Reads a signed edition in the linker dialect, and prints its entries.
import assert from "node:assert/strict";
import { on, once } from "node:events";
import { HoloHashType, decodeHashFromBase64, encodeHashToBase64 as text, hashFromContentAndType, sliceCore32 } from "@holochain/client";
import { decode, encode } from "@msgpack/msgpack";
import WebSocket from "ws";
import { Chain, base64, isSignedByAuthor, opsOf } from "./linker-chain.js";

/** @typedef {import("./linker-chain.js").Fields} Fields */
/** @typedef {import("./linker-chain.js").Step} Step */

const [command, origin, ...words] = process.argv.slice(2);
const real = command === "edition" || words[0] === "linker";
const secret = process.env.H2HC_LINKER_ADMIN_SECRET;

/** Turns a response's bytes, hashes and times back into what was signed. @param {string} key @param {any} value */
function revive(key, value) {
  // As in the browser client, any list of bytes is binary, whatever its key.
  if (real) return Array.isArray(value) && value.length && value.every((n) => Number.isInteger(n) && n < 256) ? Uint8Array.from(value) : value;
  if (key === "timestamp") return value[0] * 1e6 + value[1] / 1e3;
  if (typeof value !== "string" || value === "NA") return value;
  if (/^uhC.{50}$/.test(value)) return decodeHashFromBase64(value);
  return ["signature", "entry", "tag"].includes(key) ? new Uint8Array(Buffer.from(value, "base64")) : value;
}

/** @param {string} path @param {string} [token] @param {unknown} [body] */
async function request(path, token, body) {
  const headers = { "Content-Type": "application/json", ...(token ? { Authorization: `Bearer ${token}` } : {}) };
  const response = await fetch(origin + path, body ? { headers, method: "POST", body: JSON.stringify(body) } : { headers });
  const answer = await response.text();
  assert(response.ok, `${path}: ${response.status} ${answer}`);
  return answer && JSON.parse(answer, revive);
}

/** Checks a served action's signature, and gives the hash that its content has. @param {Fields} signed */
function hashOf(signed) {
  const action = real ? signed.hashed.content : signed.action;
  const hash = text(hashFromContentAndType(action, HoloHashType.Action));
  assert(isSignedByAuthor(action, signed.signature), `the signature of ${hash}`);
  if (real) assert.equal(text(signed.hashed.hash), hash);
  return hash;
}

/** Checks a served record against itself. @param {Fields} record */
function open(record) {
  const signed = real ? record.signed_action : record;
  const [action, entry] = real ? [signed.hashed.content, record.entry.Present] : [signed.action, record.entry];
  if (action.entry_type?.App) assert.equal(text(hashFromContentAndType(entry, HoloHashType.Entry)), text(action.entry_hash));
  if (action.entry_type === "AgentPubKey") assert.deepEqual(sliceCore32(entry.entry), sliceCore32(action.author));
  return { hash: hashOf(signed), action, payload: action.entry_type?.App && decode(entry.entry) };
}

/** Signs in and registers, in the browser client's order. @param {Chain} chain @param {string} dna_hash */
async function connect(chain, dna_hash) {
  const agent_pubkey = text(chain.agent);
  if (secret) await request("/admin/agents", secret, { agent_pubkey, capabilities: ["dht_read", "dht_write"] });
  const socket = new WebSocket(`${origin.replace("http", "ws")}/ws`);
  const inbox = on(socket, "message", { signal: AbortSignal.timeout(60_000) });
  const send = (/** @type {Fields} */ message) => socket.send(JSON.stringify(message));
  const receive = async (/** @type {string} */ type) => {
    const message = JSON.parse((await inbox.next()).value[0]);
    assert.equal(message.type, type, JSON.stringify(message));
    return message;
  };
  await once(socket, "open");
  send({ type: "ping" });
  send({ type: "auth", agent_pubkey });
  assert.equal((await receive("pong")).peer_count, 0);
  if (secret) {
    const { challenge } = await receive("auth_challenge");
    send({ type: "auth_challenge_response", signature: base64(chain.sign(Buffer.from(challenge, "hex"))) });
  }
  const token = (await receive("auth_ok")).session_token;
  assert.match(token, secret ? /^[0-9a-f]{64}$/ : /^$/);
  const cell = { dna_hash, agent_pubkey };
  for (let n = 0; n < 2; n++) send({ type: "register", ...cell });
  for (let n = 0; n < 2; n++) assert.deepEqual(await receive("registered"), { type: "registered", ...cell });
  const ask = (/** @type {string} */ path, /** @type {unknown} */ body = null) => request(`/dht/${dna_hash}/${path}`, token, body);
  return { chain, send, receive, ask, close: () => socket.close() };
}

/** @typedef {Awaited<ReturnType<typeof connect>>} Session */

/** Sends every op twice, in an order that has nothing to do with the chain's. @param {Session} session @param {Step[]} steps */
async function publish({ ask }, steps) {
  const keyed = [...steps, ...steps].flatMap(opsOf).map((op, n) => ({ op, key: text(hashFromContentAndType(n, HoloHashType.Entry)) }));
  const ops = keyed.sort((a, b) => a.key.localeCompare(b.key)).map(({ op }) => op);
  while (ops.length) {
    const batch = ops.splice(0, 7);
    const results = batch.map(() => ({ success: true }));
    const expected = { success: true, queued: batch.length, failed: 0, published: batch.length, results };
    assert.deepEqual(await ask("publish", { ops: batch }), expected);
  }
}

/** @param {Step[]} steps */
const hashes = (...steps) => steps.map((step) => text(step.hash));

/** @param {Session} author @param {Session} reader */
async function publishAndRead(author, { ask }) {
  const { chain } = author;
  const created = chain.create({ text: "Ἐν ἀρχῇ" });
  const updated = chain.update(created, { text: "In the beginning" });
  const [first, second] = [created.action.entry_hash, updated.action.entry_hash];
  const [removed, kept] = [chain.link(first, second, 0, "old"), chain.link(first, updated.hash, 2, "new")];
  const linked = async (query = "") => (await ask(`links?base=${text(first)}${query}`)).map((/** @type {Fields} */ link) => text(link.create_link_hash));

  assert.equal(await ask(`record/${text(created.hash)}`), null);
  await publish(author, chain.steps);
  assert.deepEqual(open(await ask(`record/${text(first)}`)).payload, { text: "Ἐν ἀρχῇ" });
  assert.equal((await ask(`details/${text(first)}`)).content.entry_dht_status, "Live");
  assert.deepEqual(await linked(), hashes(removed, kept));
  assert.deepEqual(await linked("&zome_index=1&type=2"), hashes(kept));
  assert.deepEqual(await linked(`&tag=${encodeURIComponent(btoa("ol"))}`), hashes(removed));

  const [deleted, unlinked] = [chain.delete(created), chain.unlink(removed)];
  await publish(author, [deleted, unlinked]);
  for (const hash of hashes(...chain.steps)) assert.equal(open(await ask(`record/${hash}`)).hash, hash);
  assert.equal(await ask(`record/${text(first)}`), null);
  assert.equal(open(await ask(`record/${text(second)}`)).hash, text(updated.hash));

  const [byAction, byEntry] = [await ask(`details/${text(created.hash)}`), await ask(`details/${text(first)}`)];
  assert.deepEqual([byAction.type, open(byAction.content.record).hash], ["Record", text(created.hash)]);
  assert.deepEqual([byEntry.type, byEntry.content.entry_dht_status], ["Entry", "Dead"]);
  assert.deepEqual(byEntry.content.actions.map(hashOf), hashes(created));
  for (const { content } of [byAction, byEntry]) {
    assert.deepEqual([content.updates.map(hashOf), content.deletes.map(hashOf)], [hashes(updated), hashes(deleted)]);
  }

  const { timestamp, tag } = kept.action;
  const link = { author: chain.agent, target: updated.hash, timestamp, zome_index: 1, link_type: 2, tag, create_link_hash: kept.hash };
  assert.deepEqual(await ask(`links?base=${text(first)}`), [real ? { ...link, base: first } : link]);
  assert.deepEqual(await ask(`count_links?base=${text(first)}`), real ? [kept.hash] : { count: 1 });

  const activity = await ask(`agent_activity/${text(chain.agent)}`);
  assert.deepEqual(activity.valid_activity.Hashes, chain.steps.map((step, n) => [n, step.hash]));
  assert.deepEqual(activity.status, { Valid: { action_seq: chain.steps.length - 1, hash: unlinked.hash } });
  const { Activity } = await ask("must_get_agent_activity", { agent: [...chain.agent], chain_top: [...updated.hash] });
  const upToUpdate = hashes(...chain.steps.slice(0, updated.action.action_seq + 1));
  assert.deepEqual(Activity.activity.map((/** @type {Fields} */ each) => hashOf(each.action)).sort(), upToUpdate.sort());
}

/** @param {Uint8Array} dna @param {Session} from @param {Session} to */
async function signal(dna, from, to) {
  const call = { provenance: from.chain.agent, cell_id: [dna, to.chain.agent], zome_name: "notes", fn_name: "recv_remote_signal" };
  const params = { ...call, cap_secret: null, payload: encode("Look at John 1"), nonce: new Uint8Array(32), expires_at: (Date.now() + 300_000) * 1000 };
  // The signature is over the BLAKE2b-256 of the parameters, which is the core of any hash of them.
  const signature = from.chain.sign(sliceCore32(hashFromContentAndType(params, HoloHashType.Entry)));
  const signals = [{ target_agent: [...to.chain.agent], zome_call_params: [...encode(params)], signature: [...signature] }];
  from.send({ type: "send_remote_signal", dna_hash: text(dna), signals });
  const got = await to.receive("signal");
  assert.deepEqual([got.dna_hash, got.to_agent], [text(dna), text(to.chain.agent)]);
  assert.deepEqual([got.zome_name, got.signal], ["recv_remote_signal", base64(encode(params))]);
}

async function write() {
  const dna = hashFromContentAndType("a study group", HoloHashType.Dna);
  const [author, reader] = [await connect(new Chain(dna), text(dna)), await connect(new Chain(dna), text(dna))];
  await publishAndRead(author, reader);
  await signal(dna, author, reader);
  await signal(dna, reader, author);
  for (const session of [author, reader]) session.close();
  return author.chain.steps.map((step) => step.action.type);
}

/** @param {string} dna @param {string} publisher */
async function edition(dna, publisher) {
  const { ask, close } = await connect(new Chain(decodeHashFromBase64(dna)), dna);
  const chain = (await ask(`agent_activity/${publisher}`)).valid_activity.Hashes.map((/** @type {any[]} */ [, hash]) => text(hash));
  const entries = [];
  for (const hash of chain) {
    const { hash: found, action, payload } = open(await ask(`record/${hash}`));
    assert.deepEqual([found, text(action.author)], [hash, publisher]);
    assert.equal(open((await ask(`details/${hash}`)).content.record).hash, hash);
    if (payload) {
      entries.push(payload);
      assert.equal(open(await ask(`record/${text(action.entry_hash)}`)).hash, hash);
      assert.deepEqual((await ask(`details/${text(action.entry_hash)}`)).content.actions.map(hashOf), [hash]);
    }
    if (action.type === "CreateLink") {
      const links = (await ask(`links?base=${text(action.base_address)}`)).map((/** @type {Fields} */ link) => link.create_link_hash);
      assert(links.map(text).includes(hash));
      assert.deepEqual(await ask(`count_links?base=${text(action.base_address)}`), links);
    }
  }
  const { Activity } = await ask("must_get_agent_activity", { agent: publisher, chain_top: chain.at(-1) });
  assert.deepEqual(Activity.activity.map((/** @type {Fields} */ each) => hashOf(each.action)).sort(), chain.sort());
  close();
  return entries;
}

console.log(JSON.stringify(command === "write" ? await write() : await edition(words[0], words[1])));
