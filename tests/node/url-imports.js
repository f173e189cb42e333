// With `node --import`, lets a script import a module by its http: address, as a browser can.
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

if (isMainThread) register(import.meta.url);

export async function load(url, context, next) {
  if (!url.startsWith("http:")) return next(url, context);
  return { format: "module", source: await (await fetch(url)).text(), shortCircuit: true };
}
