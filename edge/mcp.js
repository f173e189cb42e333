// /mcp: the Model Context Protocol over HTTP, with one JSON answer to each POST.
//
// A client of the 2025 versions starts with `initialize`, which here sets nothing up. One of the stateless versions
// names its version in every message.
import { TOOLS } from "./addresses.js";
import { allow } from "./answers.js";
import { Problem, decode, encode, parse } from "./store.js";
import * as toolCalls from "./tool-calls.js";
import { RpcError, isObject } from "./tool-calls.js";

/** @import { Answer } from "./answers.js" */
/** @import { Asked, Call } from "./router.js" */
/** @import { Tool, ToolTable } from "./schemas.js" */
/** @import { Content } from "./store.js" */
/** @import { Arguments, Json } from "./tool-calls.js" */

/** Answers a path and a query, as the resolver would if it were asked for them.
 * @typedef {(path: string, query: Map<string, string>) => Promise<Answer>} Get
 * @typedef {(tool: Tool, values: Arguments) => Promise<any>} Fetch */
/** A notification has no id. @typedef {{id?: string | number, method: string, params: Json}} Message */
/** @typedef {{status: number, document: Json | null}} Reply */

const META = "io.modelcontextprotocol/";
const CAPABILITIES = { tools: {}, prompts: {} };
const CACHED = ["server/discover", "tools/list", "prompts/list"];
const CACHE = { ttlMs: 300_000, cacheScope: "public" };
const MAX_DEPTH = 64;
const VERSION_HEADER = "mcp-protocol-version";
const NAMED_METHODS = ["tools/call", "prompts/get"];
const LOCAL_ORIGIN = /^https?:\/\/(localhost|127(\.\d+){3}|\[::1\])(:\d+)?$/;

/** @param {Call} call @param {Get} get */
export async function respond(call, get) {
  /** @type {ToolTable} */
  const table = await call.store.table(TOOLS);
  const { headers } = call.request;
  /** @type {Fetch} */
  const fetchFor = (tool, values) => documentFor(call, table, get, tool, values);
  try {
    const sent = await read(call, table);
    const { status, document } = await (Array.isArray(sent) ? replyToBatch : reply)(table, headers, sent, fetchFor);
    return answer(call, status, document);
  } catch (error) {
    const { status, document } = refusal(table, error);
    return answer(call, status, document);
  }
}

/** @param {ToolTable} table @param {Asked["headers"]} headers @param {unknown} sent @param {Fetch} fetchFor
 * @returns {Promise<Reply>} */
async function reply(table, headers, sent, fetchFor) {
  let message;
  let stateless = false;
  try {
    message = messageOf(sent);
    if (message.id === undefined) return { status: 202, document: null };
    stateless = isStateless(table, headers, message);
    const result = await (stateless ? statelessResult : handshakeResult)(table, message, fetchFor);
    return { status: 200, document: { jsonrpc: "2.0", id: message.id, result } };
  } catch (error) {
    const { status, document } = refusal(table, error, message?.id);
    // To a client that began with `initialize`, 404 means that its session has ended.
    return { status: status === 404 && !stateless ? 200 : status, document };
  }
}

/** Only one version has batches, and it is the one that a request with no version is taken to have.
 * @param {ToolTable} table @param {Asked["headers"]} headers @param {unknown[]} batch @param {Fetch} fetchFor
 * @returns {Promise<Reply>} */
async function replyToBatch(table, headers, batch, fetchFor) {
  const { batchVersion: version, maxBatch: max } = table;
  if ((headers[VERSION_HEADER] ?? version) !== version || !batch.length || batch.length > max) throw new RpcError("batch", { version, max });
  const documents = [];
  for (const sent of batch) {
    const { id = null, method } = isObject(sent) ? sent : /** @type {Json} */ ({});
    try {
      if (method === "initialize") throw new RpcError("batched_initialize");
      documents.push((await reply(table, { [VERSION_HEADER]: version }, sent, fetchFor)).document);
    } catch (error) {
      // The calls together may need more reads than an edge function is allowed.
      documents.push(refusal(table, error instanceof Problem ? new RpcError("unavailable") : error, id).document);
    }
  }
  const replies = documents.filter(Boolean);
  return replies.length ? { status: 200, document: replies } : { status: 202, document: null };
}

/** @param {ToolTable} table @param {unknown} error @param {Message["id"] | null} id @returns {Reply} */
function refusal(table, error, id = null) {
  if (!(error instanceof RpcError)) throw error;
  return { status: table.rpcErrors[error.name].status, document: { jsonrpc: "2.0", id, error: error.stated(table) } };
}

/** @param {Call} call @param {number} status @param {Json | null} document */
function answer({ site, route }, status, document) {
  const type = document && { "Content-Type": "application/json; charset=utf-8" };
  const headers = { ...site.headers.every, ...site.headers.mcp, ...allow(route, status), ...type };
  return { status, headers, body: document && encode(document) };
}

/** @param {Call} call @param {ToolTable} table */
async function read({ request, site }, table) {
  if (!mayCall(request.headers, site.base, table)) throw new RpcError("origin");
  if (request.method !== "POST") throw new RpcError("method");
  const body = await request.text(site.limits.mcpBody);
  if (body === undefined) throw new RpcError("too_large", { max: site.limits.mcpBody });
  return parseMessage(body);
}

/** Any page may call a site at its public address, which gives only what it publishes. By any other name, such as that
 * of a server on the reader's machine, only the site's own pages and local ones may: DNS rebinding can fake neither.
 * @param {Asked["headers"]} headers @param {string} base @param {ToolTable} table */
function mayCall({ origin, host = "" }, base, { proxyHost }) {
  if (origin === undefined) return true;
  const [own, ownHost] = /^https?:\/\/([^/]+)/.exec(base.toLowerCase()) ?? [""];
  const isPublic = [ownHost, proxyHost].includes(host.toLowerCase()) && !LOCAL_ORIGIN.test(own);
  return origin === own || LOCAL_ORIGIN.test(origin) || (isPublic && origin.includes("://"));
}

/** @param {unknown} sent @returns {Message} */
function messageOf(sent) {
  if (!isObject(sent) || sent.jsonrpc !== "2.0" || typeof sent.method !== "string") throw new RpcError("not_request");
  const { id, method } = sent;
  const params = sent.params ?? {};
  const hasGoodId = id === undefined || typeof id === "string" || Number.isSafeInteger(id);
  if (!hasGoodId || !isObject(params)) throw new RpcError("not_request");
  return { id, method, params };
}

/** @param {string} body */
function parseMessage(body) {
  try {
    const value = JSON.parse(body);
    if (isSound(value, 0)) return value;
  } catch {
    // It is refused below.
  }
  throw new RpcError("not_json");
}

/** JSON.parse takes half a surrogate pair and an infinite number, and each engine has its own limit of depth.
 * @param {unknown} value @param {number} depth @returns {boolean} */
function isSound(value, depth) {
  if (typeof value === "string") return !/\p{Cs}/u.test(value);
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value !== "object" || value === null) return true;
  return depth < MAX_DEPTH && Object.entries(value).every(([key, inner]) => isSound(key, 0) && isSound(inner, depth + 1));
}

/** @param {ToolTable} table @param {Asked["headers"]} sent @param {Message} message */
function isStateless(table, sent, { method, params }) {
  if (method === "initialize") return false;
  const meta = object(params, "_meta");
  const version = meta[`${META}protocolVersion`] ?? sent[VERSION_HEADER] ?? null;
  if ((sent[VERSION_HEADER] ?? version) !== version) throw new RpcError("header", { name: VERSION_HEADER });
  if (version === null || table.handshakeVersions.includes(version)) return false;
  if (typeof version !== "string") throw new RpcError("envelope", { name: `${META}protocolVersion` });
  if (!table.statelessVersions.includes(version)) throw new RpcError("version", {}, { supported: versions(table), requested: version });
  for (const key of ["protocolVersion", "clientCapabilities"]) {
    if ((meta[META + key] ?? null) === null) throw new RpcError("envelope", { name: META + key });
  }
  const named = NAMED_METHODS.includes(method) && typeof params.name === "string" && { "mcp-name": params.name };
  for (const [name, value] of Object.entries({ [VERSION_HEADER]: version, "mcp-method": method, ...named })) {
    if (headerValue(sent[name]) !== value) throw new RpcError("header", { name });
  }
  return true;
}

/** A value that a header cannot hold is sent in base64. @param {string} [sent] */
function headerValue(sent) {
  const [, base64] = /^=\?base64\?((?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}[A-Za-z0-9+/=]=)?)\?=$/.exec(sent ?? "") ?? [];
  return base64 === undefined ? sent : decode(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
}

/** @param {ToolTable} table */
const versions = (table) => [...table.statelessVersions, ...table.handshakeVersions];

/** @param {ToolTable} table @param {Message} message @param {Fetch} fetchFor */
function handshakeResult(table, message, fetchFor) {
  if (message.method === "initialize") {
    const { handshakeVersions: known, serverInfo, instructions } = table;
    const asked = message.params.protocolVersion;
    return { protocolVersion: known.includes(asked) ? asked : known[0], capabilities: CAPABILITIES, serverInfo, instructions };
  }
  return message.method === "ping" ? {} : resultOf(table, message, fetchFor);
}

/** @param {ToolTable} table @param {Message} message @param {Fetch} fetchFor */
async function statelessResult(table, message, fetchFor) {
  const result =
    message.method === "server/discover"
      ? { supportedVersions: versions(table), capabilities: CAPABILITIES, instructions: table.instructions }
      : await resultOf(table, message, fetchFor);
  const cache = CACHED.includes(message.method) && CACHE;
  return { ...result, ...cache, resultType: "complete", _meta: { [`${META}serverInfo`]: table.serverInfo } };
}

/** @param {ToolTable} table @param {Message} message @param {Fetch} fetchFor */
function resultOf(table, { method, params }, fetchFor) {
  switch (method) {
    case "tools/list":
      return toolCalls.listTools(table);
    case "tools/call":
      return toolCalls.callTool(table, params.name, object(params, "arguments"), fetchFor);
    case "prompts/list":
      return toolCalls.listPrompts(table);
    case "prompts/get":
      return toolCalls.getPrompt(table, params.name, object(params, "arguments"));
  }
  throw new RpcError("no_method");
}

/** @param {Json} params @param {string} name */
function object(params, name) {
  const value = params[name] ?? {};
  if (!isObject(value)) throw new RpcError("params", { name });
  return value;
}

/** Nothing is marked verified: a server that would forge a verse would as soon say that it had proved it.
 * @param {Call} call @param {ToolTable} table @param {Get} get @param {Tool} tool @param {Arguments} values */
async function documentFor({ site }, table, get, tool, values) {
  const { path, query } = toolCalls.address(tool, values);
  const response = await get(path, query);
  if (response.status === 503) throw new Problem("store");
  const document = parse(decode(/** @type {Content} */ (response.body)));
  if (response.status !== 200) throw toolCalls.refusal(table, document);
  // The words behind a translation are verses of another source than the one that was asked.
  const merkleRoot = site.sources[document.source]?.root ?? response.headers["X-Harness-Root"];
  return { ...document, verified: false, merkleRoot, verification: table.unverified };
}
