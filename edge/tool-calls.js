// MCP's tools and prompts.
import { fill } from "./answers.js";
import { key } from "./references/book-names.js";
import { sourceCalled, splitTranslation } from "./references/translations.js";
import { encode, ownProperty } from "./store.js";

/** @import { JsonSchema, Tool, ToolTable } from "./schemas.js" */
/** @typedef {Record<string, any>} Json */
/** @typedef {Record<string, string | number>} Arguments */

const MAX_LISTED = 50;

/** A message that cannot be answered. `name` is a key of the table's rpcErrors, and `values` fill in its words. */
export class RpcError {
  /** @param {string} name @param {Arguments} values @param {Json} [data] */
  constructor(name, values = {}, data) {
    this.name = name;
    this.values = values;
    this.data = data;
  }

  /** As JSON-RPC has it. @param {ToolTable} table */
  stated(table) {
    const { code, message } = table.rpcErrors[this.name];
    return { code, message: fill(message, this.values), data: this.data };
  }
}

/** A call that failed in a way that the model should read, so that it can try again. */
class ToolError extends Error {}

/** @param {ToolTable} table */
export const listTools = (table) => ({ tools: table.tools.map(({ path, call, ...listed }) => listed) });

/** @param {ToolTable} table */
export const listPrompts = (table) => ({ prompts: table.prompts.map(({ text, ...listed }) => listed) });

/** @param {ToolTable} table @param {unknown} name @param {Json} given */
export function getPrompt({ prompts }, name, given) {
  const prompt = prompts.find((each) => each.name === name);
  if (!prompt) throw new RpcError("no_prompt", { names: namesOf(prompts) });
  for (const { name } of prompt.arguments) {
    if (typeof given[name] !== "string" || !given[name]) throw new RpcError("params", { name });
  }
  const message = { role: "user", content: { type: "text", text: fill(prompt.text, given) } };
  return { description: prompt.description, messages: [message] };
}

/** `fetch` gives the document at the tool's address with the keys about verification, or throws a `refusal`.
 * @param {ToolTable} table @param {unknown} name @param {Json} given
 * @param {(tool: Tool, values: Arguments) => Promise<Json>} fetch */
export async function callTool(table, name, given, fetch) {
  const tool = table.tools.find((each) => each.name === name);
  if (!tool) throw new RpcError("no_tool", { names: namesOf(table.tools) });
  try {
    const values = checked(table, tool, given);
    const document = await inTranslation(table, tool, values, fetch);
    const kept = trimmed(tool.call === "sources" ? narrowed(document, String(values.q ?? "")) : document, tool.outputSchema);
    const text = encode(kept);
    const size = new TextEncoder().encode(text).length;
    if (size > table.maxResult) throw toolError(table, "too_large", { size, max: table.maxResult });
    return { content: [{ type: "text", text }], structuredContent: kept, isError: false };
  } catch (error) {
    if (error instanceof ToolError) return { content: [{ type: "text", text: error.message }], isError: true };
    throw error;
  }
}

/** The list of sources is a file, which may be too long for a model. @param {Json} document @param {string} query */
function narrowed(document, query) {
  const wanted = query.trim().toLowerCase();
  /** @type {{id: string, name: string, language: string}[]} */
  const all = document.sources;
  const inLanguage = all.filter(({ language }) => `${language.toLowerCase()}-`.startsWith(`${wanted}-`));
  const matching = inLanguage.length ? inLanguage : all.filter(({ id, name }) => `${id} ${name.toLowerCase()}`.includes(wanted));
  return { ...document, total: matching.length, sources: matching.slice(0, MAX_LISTED) };
}

/** A model names a translation as people do, in `source` or after a reference. A call that is refused is tried again
 * with that edition's id, so that one which gave the id costs no more.
 * @param {ToolTable} table @param {Tool} tool @param {Arguments} values @param {(tool: Tool, values: Arguments) => Promise<Json>} fetch */
async function inTranslation(table, tool, values, fetch) {
  try {
    return await fetch(tool, values);
  } catch (error) {
    const listing = table.tools.find(({ call }) => call === "sources");
    if (!(error instanceof ToolError) || !listing || tool === listing) throw error;
    const { sources, default: first } = await fetch(listing, {});
    /** @type {{id: string, name: string}[]} */
    const editions = sources.filter((/** @type {Json} */ each) => each.status !== "registered");
    const ids = [first, ...editions.map(({ id }) => id).sort()];
    const [ref, after] = splitTranslation(String(values.ref ?? ""), table, ids);
    const name = after?.name ?? String(values.source ?? "");
    if (!name || sources.some((/** @type {Json} */ { id }) => !after && id === name)) throw error;
    const source = after?.source ?? sourceCalled(name, table, ids) ?? editions.find((each) => key(each.name) === key(name))?.id;
    if (!source) throw toolError(table, "no_translation", { name: [...name].slice(0, 40).join(""), names: editions.map(({ id }) => id).slice(0, MAX_LISTED).join(", ") });
    return fetch(tool, { ...values, ...(after && { ref }), source });
  }
}

/** The path, not percent-encoded, and the query. @param {Tool} tool @param {Arguments} values */
export function address(tool, values) {
  const others = Object.entries(values).filter(([name]) => !tool.path.includes(`{${name}}`));
  return { path: fill(tool.path, values), query: new Map(others.map(([name, value]) => [name, String(value)])) };
}

/** A problem document as a tool's error. Where it names an address, a model needs the tool for that address.
 * @param {ToolTable} table @param {Json} problem */
export function refusal({ tools, toolErrors }, problem) {
  const detail = tools.reduce((text, tool) => text.replaceAll(`/${tool.path.split("{")[0]}`, tool.name), problem.detail);
  const hint = "suggestion" in problem ? fill(toolErrors.suggestion, problem) : "";
  return new ToolError(fill(toolErrors.problem, { code: problem.title, detail }) + hint);
}

/** An unknown argument is refused: to ignore translation="NIV" would be to substitute another text.
 * @param {ToolTable} table @param {Tool} tool @param {Json} given */
function checked(table, tool, given) {
  const { properties = {}, required = [] } = tool.inputSchema;
  const [unknown] = Object.keys(given).filter((name) => !ownProperty(properties, name)).sort();
  if (unknown !== undefined) {
    const names = Object.keys(properties).join(", ") || "none";
    throw toolError(table, "unknown", { tool: tool.name, name: [...unknown].slice(0, 40).join(""), names });
  }
  /** @type {Arguments} */
  const values = {};
  for (const [name, schema] of Object.entries(properties)) {
    // Models often send null or "" for an argument that they do not mean to give.
    const value = (given[name] ?? "") === "" ? schema.default : given[name];
    if (value !== undefined) values[name] = valid(table, name, value, schema);
    else if (required.includes(name)) throw toolError(table, "missing", { tool: tool.name, name });
  }
  return values;
}

/** @param {ToolTable} table @param {string} name @param {any} value @param {JsonSchema} schema */
function valid(table, name, value, { type, enum: choices, minimum: min = 0, maximum: max = 0, maxLength = 0 }) {
  if (type === "integer") {
    if (!Number.isInteger(value) || value < min || value > max) throw toolError(table, "integer", { name, min, max });
  } else if (choices) {
    if (!choices.includes(value)) throw toolError(table, "enum", { name, names: choices.join(", ") });
  } else if (typeof value !== "string" || [...value].length > maxLength) {
    throw toolError(table, "string", { name, max: maxLength });
  }
  return value;
}

/** Only the keys that the schema names, in its order. @param {any} value @param {JsonSchema} schema @returns {any} */
function trimmed(value, { items, properties }) {
  if (Array.isArray(value) && items) return value.map((item) => trimmed(item, items));
  if (!isObject(value) || !properties) return value;
  const kept = Object.entries(properties).filter(([key]) => Object.hasOwn(value, key));
  return Object.fromEntries(kept.map(([key, inner]) => [key, trimmed(value[key], inner)]));
}

/** @param {unknown} value @returns {value is Json} */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {{name: string}[]} rows */
const namesOf = (rows) => rows.map(({ name }) => name).join(", ");

/** @param {ToolTable} table @param {string} name @param {Arguments} values */
const toolError = (table, name, values) => new ToolError(fill(table.toolErrors[name], values));
