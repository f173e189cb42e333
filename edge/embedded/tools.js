// MCP's tools and prompts, for `harness mcp`. generator/client/tools.py fetches each tool's document through the client.
import * as toolCalls from "../tool-calls.js";
import { expose, python } from "./bridge.js";

/** @import { ToolTable } from "../schemas.js" */
/** @import { Json } from "../tool-calls.js" */

/** @type {Record<string, (table: ToolTable, name: string, given: Json) => Json>} */
const METHODS = {
  "tools/list": toolCalls.listTools,
  "prompts/list": toolCalls.listPrompts,
  "prompts/get": toolCalls.getPrompt,
  "tools/call": (table, name, given) =>
    toolCalls.callTool(table, name, given, async (tool, values) => {
      const { document, problem } = JSON.parse(await python("fetch", tool, values));
      return document ?? Promise.reject(toolCalls.refusal(table, problem));
    }),
};

expose({
  async answer(table, method, name, given) {
    try {
      return { result: await METHODS[method](table, name, given) };
    } catch (error) {
      if (!(error instanceof toolCalls.RpcError)) throw error;
      return { error: error.stated(table) };
    }
  },
});
